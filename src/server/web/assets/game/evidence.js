/** A game's record, held against this browser's receipts and saved with them as one file. */
/** @import { SignedRecord } from "../api/types.js" */
/** @import { Log, Receipt } from "./receipts.js" */
import { persist } from "../api/client.js";
import { getRecord } from "../api/routes.js";
import { paragraph, t } from "../i18n/language.js";
import { openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isBorneOut, keepReceipts, receiptFor, receiptsOf, recordSeen, worthKeeping } from "./receipts.js";
import { stamped } from "./verdict.js";

/** @typedef {Awaited<ReturnType<typeof gatherEvidence>>} Evidence */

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
 * The record, with any receipts that this browser has of the game, and any other history that it saw.
 * @param {string} id
 */
export async function gatherEvidence(id) {
  // A receipt that came while the record was on its way could be newer than it.
  const receipts = receiptsOf(id);
  const seen = recordSeen(id);
  const shown = await getRecord(id);
  const isContradicted = !receipts.every((receipt) => isBorneOut(receipt, shown.events));
  if (isContradicted) keepReceipts(id, shown.events);
  const isDisowned = seen && !isBorneOut(receiptFor(id, seen), shown.events);
  const text = isDisowned ? fileOfBoth(id, [seen, shown], receipts) : savedFile(shown, receipts);
  const { key } = (receipts.at(-1) ?? shown).signature;
  return { id, isContradicted, key, text };
}

/** @param {Pick<Evidence, "id" | "text">} evidence */
export function downloadLink({ id, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  return h("a", { class: "button", href, download: `mekuri-${id}.json` }, t("ending.download"));
}

/**
 * What to show of a game that the server does not have, if this browser saw it.
 * @param {string} id
 */
export function lostGameView(id) {
  const receipts = receiptsOf(id);
  if (receipts.length === 0) return undefined;
  const seen = recordSeen(id);
  const text = seen ? savedFile(seen, receipts) : JSON.stringify(worthKeeping(receipts, []));
  const kept = t(seen ? "verdict.lost.record" : "verdict.lost.receipts");
  const why = stamped("lost", paragraph([t("verdict.lost.why"), kept]));
  return h("div", { class: "stack" }, why, downloadLink({ id, text }));
}

export const contradictionView = () => stamped("contradicted", t("verdict.contradicted.why"));

let hasWarned = false;

/**
 * Says so, once, if the server has disowned what it signed.
 * @param {Evidence} evidence
 */
export function warnIfContradicted(evidence) {
  if (!evidence.isContradicted || hasWarned) return;
  hasWarned = true;
  openDialog(t("verdict.contradicted"), "stack insistent", contradictionView(), downloadLink(evidence));
}

/**
 * Warns if a log that has just been loaded lacks what was signed before.
 * @param {string} id
 * @param {Log} log
 */
export async function checkReceipts(id, log) {
  if (receiptsOf(id).every((receipt) => isBorneOut(receipt, log))) return;
  // Another tab may only be ahead of this one, which a fresh record will show.
  warnIfContradicted(await persist(() => gatherEvidence(id)));
}
