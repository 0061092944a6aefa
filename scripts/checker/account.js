/** The game beneath its verdict: the draws that decided it, then every draw, with any fault in its place. */
/** @import { Account, Check } from "./core.js" */
/** @import { Child } from "../../src/server/web/assets/lib/dom.js" */
import { h } from "../../src/server/web/assets/lib/dom.js";
import { t } from "./words.js";

/** @typedef {{draw: number, words: string}} Mark What is wrong, and at or after which draw. */

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLElement} */
const section = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);

/** @type {(title: string, content: HTMLElement) => HTMLElement} */
export const folded = (title, content) => h("details", {}, h("summary", {}, title), content);

/**
 * @param {Check} check
 * @returns {Mark | undefined}
 */
export function markOf({ audit, explanation: { other_account, fault, draws_to_fault: draw } }) {
  if (fault === null || draw === null) return undefined;
  if (audit.receipt?.finding !== "two_histories") return { draw, words: fault };
  // A receipt shows only that the histories have parted by then. A second record shows where.
  if (!other_account) return { draw, words: t("draws.partedBy") };
  const theirs = other_account.draws[draw - 1];
  return { draw, words: theirs ? t("draws.part", theirs) : t("draws.otherEnds") };
}

/**
 * @param {Account} account
 * @param {Mark} [mark]
 */
function drawList({ draws }, mark) {
  const fault = mark && h("p", { class: "fault", id: "fault", tabindex: -1 }, mark.words);
  const items = draws.map(({ choice, story }, index) =>
    h("li", {}, h("p", { class: "hint" }, choice), h("p", {}, story), mark?.draw === index + 1 && fault),
  );
  // A draw that the rules do not give cannot be told, and nor can any after it.
  if (mark && mark.draw > draws.length) items.push(h("li", { value: mark.draw }, fault));
  return [mark?.draw === 0 && fault, items.length > 0 ? h("ol", {}, items) : h("p", {}, t("draws.none"))];
}

/**
 * @param {Account} account
 * @param {Mark} [mark]
 */
export function accountView(account, mark) {
  const points = mark ? [] : account.turning_points.map(([value, story]) => h("li", { value }, story));
  const rules = account.rules.map((rule) => h("li", {}, rule));
  return [
    points.length > 0 && section(t("summary"), h("ol", {}, points)),
    section(t(mark ? "draws.claimed" : "draws"), folded(t("rules"), h("ul", {}, rules)), drawList(account, mark)),
  ];
}

/** @param {Account} other the second of two histories */
export const otherHistoryView = (other) => folded(t("draws.other"), h("div", {}, drawList(other)));
