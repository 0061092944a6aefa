/** Three choices that combine freely: the rules, the poems in play, and the length of the game. */
/** @import { WantedRules } from "../api/types.js" */
/** @import { RuleSet, Shelf } from "./rule-sets.js" */
import { t } from "../i18n/language.js";
import { field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/** @typedef {{rules?: string, pack?: string, length?: string}} Picks `rules` is a ready name, or JSON. */

const LENGTHS = [50, 30, 20, 15, 10];

/**
 * @param {Picks} picks
 * @returns {WantedRules}
 * @throws {SyntaxError}
 */
export function wantedRules({ rules, pack, length }) {
  const changes = rules?.startsWith("{") ? JSON.parse(rules) : { base: rules || undefined };
  return { ...changes, ...(pack && { pack }), ...(length && { length: Number(length) }) };
}

/**
 * @param {Shelf} shelf
 * @param {Picks} picked at first; what the shelf lacks gives way to the default, except rules in JSON
 */
export function createRulePicker({ presets, houseRules, packs }, picked) {
  /** @type {(id: string, title: string) => HTMLElement} */
  const option = (id, title) => h("option", { value: id, selected: id === picked.rules }, title);
  /** @type {(label: string, sets: RuleSet[]) => HTMLElement} */
  const group = (label, sets) =>
    h(
      "optgroup",
      { label },
      sets.map(({ id, title }) => option(id, title)),
    );
  const rules = h(
    "select",
    {},
    group(t("setup.presets"), presets),
    group(t("setup.houseRules"), houseRules),
    picked.rules?.startsWith("{") && option(picked.rules, t("setup.linkedRules")),
  );
  /** @type {[string, string][]} */
  const colours = packs.map(({ id, title }) => [id, title]);
  /** @type {[string, string][]} */
  const lengths = LENGTHS.map((count) => [String(count), t("common.cards", { count })]);
  const pack = select([["", t("setup.allPoems")], ...colours], picked.pack);
  const length = select([["", t("setup.allCards")], ...lengths], picked.length);

  function fitLengthToPack() {
    const poems = packs.find(({ id }) => id === pack.value)?.rules.pack?.length ?? Infinity;
    for (const each of length.options) each.disabled = Number(each.value) >= poems;
    if (length.selectedOptions[0].disabled) length.value = "";
  }

  pack.addEventListener("change", fitLengthToPack);
  fitLengthToPack();
  return {
    element: h(
      "div",
      { class: "rule-picker" },
      field(t("setup.rules"), rules),
      field(t("setup.pack"), pack),
      field(t("setup.length"), length),
    ),
    /** @returns {Required<Picks>} */
    picks: () => ({ rules: rules.value, pack: pack.value, length: length.value }),
    fewestSeats: () => [...presets, ...houseRules].find(({ id }) => id === rules.value)?.rules.min_players ?? 1,
  };
}
