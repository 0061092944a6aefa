/** The signed replies that this browser has had of each game. */
import { client } from "../api/client.js";

export const { of: receiptsOf, witness } = client.receipts;
