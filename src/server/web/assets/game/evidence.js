/** What the page says of a game's record and this browser's receipts. */
/** @import { Room } from "../client/index.js" */
import { client, persist } from "../api/client.js";
import { paragraph, t } from "../i18n/language.js";
import { openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { stamped } from "./verdict.js";

/** @typedef {Awaited<ReturnType<typeof gatherEvidence>>} Evidence */

export const gatherEvidence = client.evidence;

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
  const evidence = client.keptEvidence(id);
  if (!evidence) return undefined;
  const kept = t(evidence.hasRecord ? "verdict.lost.record" : "verdict.lost.receipts");
  const why = stamped("lost", paragraph([t("verdict.lost.why"), kept]));
  return h("div", { class: "stack" }, why, downloadLink(evidence));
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
 * @param {Room} room
 */
export async function checkReceipts(room) {
  if (room.bearsOutReceipts()) return;
  // Another tab may only be ahead of this one, which a fresh record will show.
  warnIfContradicted(await persist(() => gatherEvidence(room.game().id)));
}
