/** What comes first: how far a record can be believed, who played and won, and whose key signed it. */
/** @import { Account, Check, Knowledge } from "./core.js" */
/** @import { Child } from "../../src/server/web/assets/lib/dom.js" */
import { h } from "../../src/server/web/assets/lib/dom.js";
import { shortKey } from "../../src/server/web/assets/lib/short-key.js";
import { t } from "./words.js";

/** @typedef {keyof typeof STAMPS} Outcome */

const STAMPS = {
  verified: "正",
  chosen: "選",
  unfinished: "未",
  consistent: "？",
  unsigned: "疑",
  other_key: "疑",
  other_hash: "？",
  two_unchecked: "？",
  doubted: "疑",
  invalid: "誤",
  two_histories: "誤",
  script: "仮",
};

/** Those that wait for the server's key. */
export const UNSETTLED = ["consistent", "two_unchecked", "other_key"];

/**
 * The audit's verdict, told more finely. It is `verified` or `chosen` only where `mekuri verify` exits with 0.
 * @param {Check} check
 * @param {Knowledge} known
 * @returns {Outcome}
 */
export function outcomeOf({ audit: { verdict, fault, deal, receipt }, explanation: { signer } }, { key = "", own }) {
  const finding = receipt?.finding ?? "agrees";
  if (fault && finding !== "two_histories")
    return fault.code === "diverged" && finding !== "disagrees" ? "other_hash" : "invalid";
  if (!signer) return "unsigned";
  const [signedBy, isTrusted] = signer;
  // One's own file must not outvote a key that someone else has read out.
  if (!signedBy.startsWith(key) || (own && !isTrusted)) return "other_key";
  if (finding === "two_histories") return isTrusted ? "two_histories" : "two_unchecked";
  if (finding !== "agrees") return "doubted";
  if (verdict === "untrusted") return "consistent";
  return verdict === "verified" && deal === "chosen" ? "chosen" : verdict;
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
  const isTold = finding !== "unchecked" && finding !== "two_histories";
  const lines = [isTold && t(`receipt.${finding}`), own_is_of_another_game && t("own.otherGame")];
  return lines.map((line) => line && h("p", {}, line));
}

/**
 * @param {Check} check
 * @param {Outcome} outcome
 * @param {string} name
 * @param {Child} step what would settle it
 */
export function recordVerdict(check, outcome, name, step) {
  const { account, deal, fault, conclusions, signer } = check.explanation;
  // What another key signed shows nothing of the server in question.
  const isForeign = outcome === "other_key";
  const isTold = outcome === "invalid" || outcome === "other_hash";
  return verdictPanel(
    outcome,
    name,
    h("p", { class: "lead" }, isTold ? fault : t(`outcome.${outcome}.why`)),
    deal && !isForeign && h("p", { class: check.audit.deal === "chosen" && "warning" }, deal),
    step,
    account && whoWon(account, check.audit),
    fault && !isTold && !isForeign && h("p", {}, fault),
    receiptLines(check),
    !isForeign && conclusions.map((sentence) => h("p", {}, sentence)),
    signer &&
      h(
        "p",
        {},
        t(signer[1] && !isForeign ? "key.trusted" : "key.untrusted"),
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
    // The rules in the form decide who wins, and are easily left as they were.
    h("p", {}, account.rules.at(-1)),
    notes.map((note) => note && h("p", {}, note)),
  );
}
