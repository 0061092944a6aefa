/**
 * The signed replies that this browser has had of each game, kept as `mekuri-receipts/1` (see docs/format.md).
 * With them is the log that it saw of its last few games. They are no secret. The page checks no signature or hash:
 * that is for a checker which the server did not send.
 */
/** @import { GameEvent, GameNow, SignedRecord } from "../api/types.js" */
import { recall, remember } from "../lib/storage.js";

/** @typedef {Pick<GameNow, "id" | "version" | "head" | "signature">} Receipt */
/** @typedef {{hash: string}[]} Log */

const FORMAT = "mekuri-receipts/1";
const MOST_EARLIER = 16;
/** Logs are large, and must leave room for tokens. */
const MOST_RECORDS = 10;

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

/** @type {(id: string) => SignedRecord | null} */
export const recordSeen = (id) => recall(`record:${id}`);

/** @type {(id: string, record: SignedRecord) => Receipt} */
export function receiptFor(id, { events, signature }) {
  return { id, version: events.length, head: events[events.length - 1].hash, signature };
}

/**
 * An event as it was hashed, without what the server adds to it for the page.
 * @param {GameEvent} event
 */
const asSigned = (event) => ({ ...event, step: undefined, table: undefined });

/**
 * Only a log that goes on from the one that is kept replaces it, since this may be the last copy of its history.
 * @param {string} id
 * @param {SignedRecord} record
 */
function keepRecord(id, { events, signature }) {
  const kept = recordSeen(id);
  if (kept && !isBorneOut(receiptFor(id, kept), events)) return;
  /** @type {string[]} newest first */
  const ids = [...new Set([id, ...(recall("records") ?? [])])];
  for (const oldest of ids.splice(MOST_RECORDS)) remember(`record:${oldest}`, null);
  if (remember("records", ids)) remember(`record:${id}`, { events: events.map(asSigned), signature });
}

/**
 * @param {GameNow} now a reply
 * @param {GameEvent[]} [log] up to its version; without it, no earlier receipt is dropped
 */
export function witness({ id, version, head, signature }, log = []) {
  if (heard.filter((it) => it.id === id).at(-1)?.head === head) return;
  heard.push({ id, version, head, signature });
  keepReceipts(id, log);
  if (log.at(-1)?.hash === head) keepRecord(id, { events: log, signature });
}
