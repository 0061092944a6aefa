/** The server's own audit in plain words. */
/** @import { Audit } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { paragraph, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

const STAMPS = {
  verified: "正",
  chosen: "選",
  unfinished: "未",
  untrusted: "疑",
  invalid: "誤",
  two_histories: "誤",
  contradicted: "誤",
  lost: "失",
  script: "仮",
};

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

/**
 * The verdict, told more finely.
 * @param {Audit} audit
 */
export function stampOf({ verdict, deal, receipt }) {
  if (receipt?.finding === "two_histories") return "two_histories";
  return verdict === "verified" && deal === "chosen" ? "chosen" : verdict;
}

/**
 * @param {Audit} audit
 * @param {boolean} [isForeign] whether the two histories that it found were signed by another key than the server's
 */
export function verdictView(audit, isForeign = false) {
  const { verdict, fault, deal_text, receipt } = audit;
  const stamp = stampOf(audit);
  const ownCheck = t("verdict.ownCheck");
  if (isForeign) return stamped("untrusted", paragraph([t("verdict.two_histories.foreign"), ownCheck]));
  if (!fault) {
    const doubt = receipt && receipt.finding !== "agrees" ? t("verdict.unconfirmed") : "";
    return stamped(stamp, paragraph([deal_text ?? "", t(`verdict.${verdict}.why`), doubt, ownCheck].filter(Boolean)));
  }
  if (stamp === "two_histories")
    return stamped(stamp, paragraph([fault.text, t("verdict.two_histories.why"), ownCheck]));
  return stamped(stamp, paragraph([fault.text, ownCheck]), h("small", { lang: "en" }, fault.detail));
}
