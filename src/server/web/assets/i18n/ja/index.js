/** The page's words in Japanese. */
import { common } from "./common.js";
import { evening } from "./evening.js";
import { poems } from "./poems.js";
import { replay } from "./replay.js";
import { setup } from "./setup.js";
import { table } from "./table.js";

export const ja = { ...common, ...evening, ...poems, ...replay, ...setup, ...table };
