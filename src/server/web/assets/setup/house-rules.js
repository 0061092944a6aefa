/** The house rules, as boxes to tick. The server says which of them cannot go together. */
/** @import { HouseRule, RuleSet } from "./rule-sets.js" */
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";

/**
 * @param {HouseRule} rule
 * @param {boolean} checked
 */
function createRow(rule, checked) {
  const box = h("input", { type: "checkbox", value: rule.id, checked, "aria-label": rule.title });
  const obstacle = h("small");
  return { rule, box, obstacle, element: h("label", {}, box, h("span", {}, rule.title, obstacle)) };
}

/**
 * @param {HouseRule[]} houseRules
 * @param {string[]} tickedAtFirst
 */
export function createHouseRules(houseRules, tickedAtFirst) {
  const rows = houseRules.map((rule) => createRow(rule, tickedAtFirst.includes(rule.id)));
  const chosen = h("span", { class: "chosen-rules" });
  const ticked = () => rows.filter(({ box }) => box.checked).map(({ rule }) => rule);

  /**
   * Shuts each box that the preset or a ticked rule is in the way of, and says which.
   * @param {RuleSet} preset
   */
  function fitTo(preset) {
    /** @type {RuleSet[]} */
    const standing = [preset];
    /** @param {HouseRule} rule */
    const rivalOf = (rule) => standing.find(({ id }) => rule.conflicts.includes(id));
    for (const { rule, box } of rows) {
      if (rivalOf(rule)) box.checked = false;
      if (box.checked) standing.push(rule);
    }
    for (const { rule, box, obstacle } of rows) {
      const rival = rivalOf(rule);
      box.disabled = Boolean(rival);
      obstacle.textContent = rival ? t("setup.notWith", { title: rival.title }) : "";
    }
    const titles = ticked().map(({ title }) => title);
    fill(chosen, titles.join(" · "));
  }

  const element = h(
    "details",
    { class: "house-rules" },
    h("summary", {}, t("setup.houseRules"), chosen),
    rows.map((row) => row.element),
  );
  return { element, ticked, fitTo };
}
