/** What this browser keeps of each game: the client's tokens, and the page's own notes beside them. */
/** @import { Kept } from "../client/tokens.js" */
import { client } from "../api/client.js";
import { keysUnder } from "../lib/storage.js";

/**
 * @typedef {object} Notes
 * @property {number} [table] the number of the table at an evening whose screen this is
 * @property {boolean} [unseen] the game was just made here, and is to be shown from its first draw
 * @property {boolean} [over] nothing more will come of the game, so the home page need not ask after it
 * @property {string} [follows] the game before, where this is no rematch because another seat was to be first
 * @property {string} [followedBy] the other end of that link
 */

/** @type {(id: string) => Kept & Notes} */
export const tokensFor = client.tokens.of;

/** @type {(id: string, changes: Kept & Notes) => void} */
export const keepTokens = client.tokens.keep;

export const keptGames = () => keysUnder("game:");
