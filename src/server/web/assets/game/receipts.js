/**
 * The signed replies that this browser has had of each game, kept as `mekuri-receipts/1` (see docs/format.md).
 * They are no secret. The page checks no signature or hash: that is for a checker which the server did not send.
 */
/** @import { GameNow } from "../api/types.js" */
import { recall, remember } from "../lib/storage.js";

/** @typedef {Pick<GameNow, "id" | "version" | "head" | "signature">} Receipt */
/** @typedef {{hash: string}[]} Log */

const FORMAT = "mekuri-receipts/1";
const MOST_EARLIER = 16;

/**
 * Every reply in this tab. A server could change history between two polls without a word, and only the whole
 * record shows which of them it has disowned.
 * @type {Receipt[]}
 */
const heard = [];

/** @type {(receipt: Receipt, log: Log) => boolean} */
export const isBorneOut = ({ version, head }, log) => log[version - 1]?.hash === head;

/**
 * @param {string} id
 * @returns {Receipt[]} oldest first
 */
export function receiptsOf(id) {
  const kept = recall(`receipts:${id}`);
  return [...(kept?.format === FORMAT ? [...kept.earlier, kept.game] : []), ...heard.filter((it) => it.id === id)];
}

/**
 * The first receipt, the latest, and any between them that the log does not bear out.
 * @param {Receipt[]} receipts at least one
 * @param {Log} log
 */
export function worthKeeping(receipts, log) {
  const game = receipts[receipts.length - 1];
  const earlier = new Map([receipts[0], ...receipts.filter((it) => !isBorneOut(it, log))].map((it) => [it.head, it]));
  earlier.delete(game.head);
  return { format: FORMAT, game, earlier: [...earlier.values()].slice(0, MOST_EARLIER) };
}

/**
 * @param {string} id of a game that has receipts
 * @param {Log} log as the server now shows it
 */
export function keepReceipts(id, log) {
  remember(`receipts:${id}`, worthKeeping(receiptsOf(id), log));
}

/**
 * @param {GameNow} now a reply
 * @param {Log} [log] up to its version; without it, no earlier receipt is dropped
 */
export function witness({ id, version, head, signature }, log = []) {
  if (heard.filter((it) => it.id === id).at(-1)?.head === head) return;
  heard.push({ id, version, head, signature });
  keepReceipts(id, log);
}
