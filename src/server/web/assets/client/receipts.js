/**
 * The signed replies that this client has had of each game, kept as `mekuri-receipts/1`, and the log that it saw of
 * its last few games. They are no secret. It checks no signature or hash: that is for a checker which the server did
 * not send.
 */
/** @import { Event, Game, Signature } from "./schema.js" */
/** @import { Store } from "./store.js" */

/** @typedef {Pick<Game, "id" | "version" | "head" | "signature">} Receipt */
/** @typedef {{events: Event[], signature: Signature}} SignedRecord */
/** @typedef {{hash: string}[]} Log */
/** @typedef {ReturnType<typeof createReceipts>} Receipts */

const FORMAT = "mekuri-receipts/1";
const MOST_EARLIER = 16;
/** Logs are large, and must leave room for tokens. */
const MOST_RECORDS = 10;

/** @type {(receipt: Receipt, log: Log) => boolean} */
export const isBorneOut = ({ version, head }, log) => log[version - 1]?.hash === head;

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

/** @type {(id: string, record: SignedRecord) => Receipt} */
export function receiptFor(id, { events, signature }) {
  return { id, version: events.length, head: events[events.length - 1].hash, signature };
}

/**
 * An event as it was hashed, without what the server adds to it for a front end.
 * @param {Event} event
 */
const asSigned = (event) => ({ ...event, step: undefined, table: undefined });

/** @param {Store} store */
export function createReceipts({ recall, remember }) {
  /**
   * Every reply that this client has had. A server could change history between two polls without a word, and only
   * the whole record shows which of them it has disowned.
   * @type {Map<string, Receipt[]>}
   */
  const heard = new Map();

  /**
   * @param {string} id
   * @returns {Receipt[]} oldest first
   */
  function of(id) {
    const kept = recall(`receipts:${id}`);
    return [...(kept?.format === FORMAT ? [...kept.earlier, kept.game] : []), ...(heard.get(id) ?? [])];
  }

  /**
   * @param {string} id of a game that has receipts
   * @param {Log} log as the server now shows it
   */
  function keep(id, log) {
    remember(`receipts:${id}`, worthKeeping(of(id), log));
  }

  /** @type {(id: string) => SignedRecord | null} */
  const recordSeen = (id) => recall(`record:${id}`);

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
   * @param {Receipt} game as a reply has it
   * @param {Event[]} [log] up to its version; without it, no earlier receipt is dropped
   */
  function witness({ id, version, head, signature }, log = []) {
    const earlier = heard.get(id) ?? [];
    if (earlier.at(-1)?.head === head) return;
    heard.set(id, [...earlier, { id, version, head, signature }]);
    keep(id, log);
    if (log.at(-1)?.hash === head) keepRecord(id, { events: log, signature });
  }

  return { of, keep, recordSeen, witness };
}
