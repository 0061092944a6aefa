/** The presets and the house rules, as one list to choose from. */
/** @import { Rules } from "../api/types.js" */
import { getRuleBook } from "../api/routes.js";
import { isPhrase, language, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

/** @typedef {{id: string, title: string, rules: Rules, sentences: string[]}} RuleSet */

/** @returns {Promise<RuleSet[]>} the default first */
export async function loadRuleSets() {
  const book = await getRuleBook();
  const presets = book.rules.map((rules) => {
    const phrase = `preset.${rules.name}`;
    return {
      id: rules.name,
      title: isPhrase(phrase) ? t(phrase) : rules.name,
      rules,
      sentences: book.descriptions[rules.name][language],
    };
  });
  const house = book.house_rules.map(({ id, title, rules, description }) => ({
    id,
    title: title[language],
    rules,
    sentences: description[language],
  }));
  return [...presets, ...house];
}

/** @param {string[]} sentences */
export function ruleList(sentences) {
  return h(
    "ul",
    { class: "rule-list" },
    sentences.map((sentence) => h("li", {}, sentence)),
  );
}

/** @param {RuleSet[]} sets */
export function ruleSelect(sets) {
  /** @type {(label: string, custom: boolean) => HTMLElement} */
  const group = (label, custom) =>
    h(
      "optgroup",
      { label },
      sets
        .filter((set) => (set.rules.name === "custom") === custom)
        .map(({ id, title }) => h("option", { value: id }, title)),
    );
  const element = h("select", {}, group(t("setup.presets"), false), group(t("setup.houseRules"), true));
  return { element, chosen: () => sets.find(({ id }) => id === element.value) ?? sets[0] };
}
