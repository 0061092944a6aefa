/** Choices that combine: a preset, any house rules, the poems in play, and the length of the game. */
/** @import { WantedRules } from "../api/types.js" */
/** @import { Shelf } from "./rule-sets.js" */
import { t } from "../i18n/language.js";
import { changed, field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { createHouseRules } from "./house-rules.js";

/** @typedef {{rules?: string, pack?: string, length?: string}} Picks `rules` is ready names with commas, or JSON. */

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
  const linked = picked.rules?.startsWith("{") ? picked.rules : undefined;
  const names = linked ? [] : (picked.rules?.split(",") ?? []);
  /** @type {[string, string][]} */
  const bases = presets.map(({ id, title }) => [id, title]);
  if (linked) bases.push([linked, t("setup.linkedRules")]);
  const base = select(bases, linked ?? presets.find(({ id }) => names.includes(id))?.id);
  const houses = createHouseRules(houseRules, names);
  const idleNote = h("div", { class: "note idle-rules", role: "status" });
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

  /** There is none for rules in JSON. */
  const preset = () => presets.find(({ id }) => id === base.value);

  function fitHouseRules() {
    const chosen = preset();
    houses.element.hidden = !chosen;
    if (chosen) houses.fitTo(chosen);
    const idle = ticked().filter(({ idleWith }) => idleWith.includes(pack.value));
    fill(
      idleNote,
      idle.map(({ title }) => h("p", {}, t("setup.idle", { title }))),
    );
  }

  function ticked() {
    return preset() ? houses.ticked() : [];
  }

  function rules() {
    const ids = ticked().map(({ id }) => id);
    const goesWithoutSaying = preset() === presets[0] && ids.length > 0;
    return (goesWithoutSaying ? ids : [base.value, ...ids]).join(",");
  }

  function fit() {
    fitLengthToPack();
    fitHouseRules();
  }

  fit();
  return {
    element: h(
      "div",
      { class: "rule-picker", onchange: fit },
      field(t("setup.rules"), base),
      houses.element,
      field(t("setup.pack"), pack),
      field(t("setup.length"), length),
      idleNote,
    ),
    /** @returns {Required<Picks>} */
    picks: () => ({ rules: rules(), pack: pack.value, length: length.value }),
    /** The names of the choices that are not the default. */
    changes: () => [...changed(base), ...ticked().map(({ title }) => title), ...changed(pack), ...changed(length)],
    fewestSeats: () => preset()?.rules.min_players ?? 1,
  };
}
