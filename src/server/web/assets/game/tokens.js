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
 * @typedef {object} Tokens
 * @property {string} [host]
 * @property {GuestToken} [guest]
 * @property {{key: string, tries: Join[]}} [joining] requests for a seat that have had no answer, newest first
 * @property {boolean} [unseen] the game was just made here, and is to be shown from its first draw
 * @property {boolean} [rewound] the server has just turned out to have lost events that were shown here
 * @property {boolean} [over] the game has ended, so the home page need not ask after it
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

export const keptGames = () => keysUnder("game:");

/** Refuses to begin what would end in a token with nowhere to go. */
export function requireStorage() {
  if (!remember("probe", true)) throw new Problem("no_storage");
}
