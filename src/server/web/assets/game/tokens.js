/** What this browser keeps of each game. Storage has the only copy, so all its tabs agree. */
/** @import { Join } from "../api/types.js" */
import { Problem } from "../api/client.js";
import { keysUnder, recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} GuestToken It is never erased: the log says whether it still holds.
 * @property {number} seat
 * @property {string} token
 * @property {number} since a version at which it held the seat
 * @property {string} [head] the hash of that version; the first release did not keep it
 */

/**
 * @typedef {object} Claim A seat in an earlier game of the series. The server says whether it is still reserved.
 * @property {number} seat
 * @property {string} name
 * @property {string} token
 */

/**
 * @typedef {object} Tokens
 * @property {string} [host]
 * @property {number} [table] the number of the table at an evening whose screen this is
 * @property {GuestToken} [guest]
 * @property {Claim | null} [claim] `null` once the server has refused it
 * @property {{key: string, tries: Join[]}} [joining] requests for a seat that have had no answer, newest first
 * @property {boolean} [unseen] the game was just made here, and is to be shown from its first draw
 * @property {boolean} [over] nothing more will come of the game, so the home page need not ask after it
 * @property {string} [follows] the game before, where this is no rematch because another seat was to be first
 * @property {string} [followedBy] the other end of that link
 */

/**
 * @param {string} id
 * @returns {Tokens}
 */
export function tokensFor(id) {
  return recall(`game:${id}`) ?? {};
}

/**
 * @param {string} id
 * @param {Tokens} changes a member that is `undefined` is forgotten, and one that is absent stays
 */
export function keepTokens(id, changes) {
  remember(`game:${id}`, { ...tokensFor(id), ...changes });
}

/**
 * The token to read a game with.
 * @param {string} id
 */
export function bestToken(id) {
  const { host, guest, claim } = tokensFor(id);
  return host ?? guest?.token ?? claim?.token;
}

export const keptGames = () => keysUnder("game:");

/** Refuses to begin what would end in a token with nowhere to go. */
export function requireStorage() {
  if (!remember("probe", true)) throw new Problem("no_storage");
}
