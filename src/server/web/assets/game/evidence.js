/** A game's record, held against this browser's receipts and saved with them as one file. */
/** @import { Log } from "./receipts.js" */
import { persist } from "../api/client.js";
import { getRecord } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { isBorneOut, keepReceipts, receiptsOf, worthKeeping } from "./receipts.js";
import { stamped } from "./verdict.js";

/** @typedef {Awaited<ReturnType<typeof gatherEvidence>>} Evidence */

/**
 * The record, with any receipts that this browser has of the game.
 * @param {string} id
 */
export async function gatherEvidence(id) {
  // A receipt that came while the record was on its way could be newer than it.
  const receipts = receiptsOf(id);
  const { events, signature } = await getRecord(id);
  const isContradicted = !receipts.every((receipt) => isBorneOut(receipt, events));
  if (isContradicted) keepReceipts(id, events);
  const receipt = receipts.length > 0 ? worthKeeping(receipts, events) : undefined;
  const { key } = receipt?.game.signature ?? signature;
  return { id, isContradicted, key, text: JSON.stringify({ events, signature, receipt }) };
}

/** @param {Evidence} evidence */
export function downloadLink({ id, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  return h("a", { class: "button", href, download: `mekuri-${id}.json` }, t("ending.download"));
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
