/** This browser's tokens for each game. They live in storage, and never in an address. */
import { Problem } from "../api/client.js";
import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Tokens
 * @property {string} [host]
 * @property {{seat: number, token: string, since: number}} [guest] `since` is the game's version on joining
 * @property {boolean} [unseen] the game was just made here, and is to be shown from its first draw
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
 * @param {Tokens} tokens
 */
export function keepTokens(id, tokens) {
  remember(`game:${id}`, tokens);
}

/** Refuses to begin what would end in a token with nowhere to go. */
export function requireStorage() {
  if (!remember("probe", true)) throw new Problem("no_storage");
}
