/** What comes first: how far a record can be believed, who played and won, and whose key signed it. */
/** @import { Account, Check, Knowledge } from "./core.js" */
/** @import { Child } from "../../src/server/web/assets/lib/dom.js" */
import { h } from "../../src/server/web/assets/lib/dom.js";
import { shortKey } from "../../src/server/web/assets/lib/short-key.js";
import { t } from "./words.js";

/** @typedef {keyof typeof STAMPS} Outcome */

const STAMPS = {
  verified: "正",
  unfinished: "未",
  consistent: "？",
  unsigned: "疑",
  other_key: "疑",
  doubted: "疑",
  invalid: "誤",
  two_histories: "誤",
  script: "仮",
};

/**
 * The audit's verdict, told more finely. It is `verified` only where `mekuri verify` exits with 0.
 * @param {Check} check
 * @param {Knowledge} known
 * @returns {Outcome}
 */
export function outcomeOf({ audit: { verdict, receipt }, explanation: { signer } }, { key = "", own }) {
  if (verdict === "invalid") return receipt?.finding === "two_histories" ? "two_histories" : "invalid";
  if (!signer) return "unsigned";
  // One's own file must not outvote a key that someone else has read out.
  if (!signer[0].startsWith(key) || (own && verdict === "untrusted")) return "other_key";
  if (receipt && receipt.finding !== "agrees") return "doubted";
  return verdict === "untrusted" ? "consistent" : verdict;
}

/**
 * @param {Outcome} outcome
 * @param {string} name of what was checked
 * @param {...(Child | Child[])} children
 */
function verdictPanel(outcome, name, ...children) {
  return h(
    "section",
    { class: "verdict", "data-outcome": outcome },
    h(
      "header",
      {},
      h("span", { class: "stamp", lang: "ja", "aria-hidden": "true" }, STAMPS[outcome]),
      h("div", {}, h("h2", { tabindex: -1 }, t(`outcome.${outcome}`)), h("bdi", { class: "hint" }, name)),
    ),
    ...children,
  );
}

/**
 * @param {Account} account
 * @param {Check["audit"]} [audit] a script has none
 */
function whoWon({ players, result }, audit) {
  const isClaim = Boolean(audit?.fault);
  const noResult = t(audit?.ending === "abandoned" ? "result.abandoned" : "result.none");
  const facts = [
    [t("players"), players],
    [t(isClaim ? "result.claimed" : "result"), result ?? (isClaim ? null : noResult)],
  ];
  const rows = facts.flatMap(([term, value]) => (value ? [h("dt", {}, term), h("dd", {}, value)] : []));
  return h("dl", {}, rows);
}

/** @param {Check} check */
function receiptLines({ audit: { receipt }, own_is_of_another_game }) {
  const finding = receipt?.finding ?? "unchecked";
  const lines = [finding !== "unchecked" && t(`receipt.${finding}`), own_is_of_another_game && t("own.otherGame")];
  return lines.map((line) => line && h("p", {}, line));
}

/**
 * @param {Check} check
 * @param {Outcome} outcome
 * @param {string} name
 */
export function recordVerdict(check, outcome, name) {
  const { account, fault, conclusions, signer } = check.explanation;
  return verdictPanel(
    outcome,
    name,
    h("p", { class: "lead" }, outcome === "invalid" ? fault : t(`outcome.${outcome}.why`)),
    account && whoWon(account, check.audit),
    receiptLines(check),
    conclusions.map((sentence) => h("p", {}, sentence)),
    signer &&
      h(
        "p",
        {},
        t(signer[1] && outcome !== "other_key" ? "key.trusted" : "key.untrusted"),
        h("code", { class: "key" }, shortKey(signer[0])),
      ),
  );
}

/**
 * @param {Account} account
 * @param {{seed: string, draws?: string, first?: number}} script
 */
export function scriptVerdict(account, { seed, draws, first }) {
  const notes = [draws === undefined && t("seed.madeUp"), first === undefined && t("seed.byLot"), ...account.notes];
  return verdictPanel(
    "script",
    seed,
    h("p", { class: "lead" }, t("outcome.script.why")),
    whoWon(account),
    notes.map((note) => note && h("p", {}, note)),
  );
}
