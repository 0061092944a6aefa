/** The server's own audit in plain words. */
/** @import { Audit } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { paragraph, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

const STAMPS = { verified: "正", unfinished: "未", untrusted: "疑", invalid: "誤", contradicted: "誤", script: "仮" };

/**
 * @param {keyof typeof STAMPS} verdict
 * @param {...Child} reasons
 */
export function stamped(verdict, ...reasons) {
  return h(
    "div",
    { class: "verdict", "data-verdict": verdict },
    h("span", { class: "stamp", lang: "ja", "aria-hidden": "true" }, STAMPS[verdict]),
    h("p", {}, h("strong", {}, t(`verdict.${verdict}`)), reasons),
  );
}

/** @param {Audit} audit */
export function verdictView({ verdict, fault, sealed, receipt }) {
  const sentences = [fault?.text ?? t(`verdict.${verdict}.why`)];
  if (verdict === "verified") sentences.push(t(sealed ? "verdict.sealed" : "verdict.chosen"));
  if (!fault && receipt && receipt.finding !== "agrees") sentences.push(t("verdict.unconfirmed"));
  sentences.push(t("verdict.ownCheck"));
  return stamped(verdict, paragraph(sentences), fault && h("small", { lang: "en" }, fault.detail));
}
