/** A game's record, held against this client's receipts and joined with them in one file. */
/** @import { Context } from "./client.js" */
/** @import { Receipt, SignedRecord } from "./receipts.js" */
import { gamePath } from "./http.js";
import { isBorneOut, receiptFor, worthKeeping } from "./receipts.js";

/**
 * @param {SignedRecord} record
 * @param {Receipt[]} receipts
 * @param {SignedRecord} [other] another history of the game
 */
function savedFile({ events, signature }, receipts, other) {
  const receipt = receipts.length > 0 ? { ...worthKeeping(receipts, events), record: other } : undefined;
  return JSON.stringify({ events, signature, receipt });
}

/**
 * A file with all that two logs hold. The longer is its record, since only that can be seen to lack the other's head.
 * @param {string} id
 * @param {SignedRecord[]} records
 * @param {Receipt[]} receipts
 */
function fileOfBoth(id, records, receipts) {
  const [shorter, longer] = [...records].sort((one, other) => one.events.length - other.events.length);
  const head = receiptFor(id, shorter);
  const isHeld = receipts.some((receipt) => receipt.head === head.head);
  return savedFile(
    longer,
    isHeld ? receipts : [...receipts, head],
    isBorneOut(head, longer.events) ? undefined : shorter,
  );
}

/**
 * @param {Context} context
 * @param {string} id
 */
export async function gatherEvidence({ http, receipts }, id) {
  // A receipt that came while the record was on its way could be newer than it.
  const held = receipts.of(id);
  const seen = receipts.recordSeen(id);
  /** @type {SignedRecord} */
  const shown = await http.read(`${gamePath(id)}/record`);
  const isContradicted = !held.every((receipt) => isBorneOut(receipt, shown.events));
  if (isContradicted) receipts.keep(id, shown.events);
  const isDisowned = seen && !isBorneOut(receiptFor(id, seen), shown.events);
  const text = isDisowned ? fileOfBoth(id, [seen, shown], held) : savedFile(shown, held);
  const { key } = (held.at(-1) ?? shown).signature;
  return { id, isContradicted, key, text };
}

/**
 * @param {Context} context
 * @param {string} id
 */
export function keptEvidence({ receipts }, id) {
  const held = receipts.of(id);
  if (held.length === 0) return undefined;
  const seen = receipts.recordSeen(id);
  const text = seen ? savedFile(seen, held) : JSON.stringify(worthKeeping(held, []));
  return { id, hasRecord: seen !== null, text };
}
