/** An audit in plain words. */
/** @import { Audit } from "../api/types.js" */
import { isPhrase, paragraph, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

const STAMPS = { verified: "正", unfinished: "未", untrusted: "疑", invalid: "誤" };

/** @param {NonNullable<Audit["fault"]>} fault */
function faultSentences({ seq, code }) {
  const phrase = `fault.${code}`;
  return [t("fault.at", { seq }), isPhrase(phrase) ? t(phrase) : code];
}

/** @param {Audit} audit */
export function verdictView({ verdict, fault, sealed }) {
  const sentences = fault ? faultSentences(fault) : [t(`verdict.${verdict}.why`)];
  if (verdict === "verified") sentences.push(t(sealed ? "verdict.sealed" : "verdict.chosen"));
  return h(
    "div",
    { class: "verdict", "data-verdict": verdict },
    h("span", { class: "stamp", lang: "ja", "aria-hidden": "true" }, STAMPS[verdict]),
    h(
      "p",
      {},
      h("strong", {}, t(`verdict.${verdict}`)),
      paragraph(sentences),
      fault && h("small", { lang: "en" }, fault.detail),
    ),
  );
}
