/** The new-game form. As it opens, one click starts a game against two dolls. */
/** @import { RuleSet } from "./rule-sets.js" */
import { t } from "../i18n/language.js";
import { field, form, select, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { remember } from "../lib/storage.js";
import { hostGame } from "./host.js";
import { playJanken } from "./janken.js";
import { ruleSelect } from "./rule-sets.js";
import { createSeatEditor } from "./seat-editor.js";

const TURN_SECONDS = [10, 20, 30, 60];

function clockSelect() {
  /** @type {[string, string][]} */
  const limits = TURN_SECONDS.map((count) => [String(count), t("clock.seconds", { count })]);
  return select([["", t("setup.noClock")], ...limits]);
}

/**
 * @param {RuleSet[]} ruleSets
 * @param {(chosen: RuleSet) => void} onRules
 */
export function newGameForm(ruleSets, onRules) {
  const problem = problemLine();
  const rules = ruleSelect(ruleSets);
  const janken = h("option", { value: "janken" }, t("janken.title"));
  const first = h(
    "select",
    {},
    h("option", { value: "" }, t("setup.byLot")),
    janken,
    h("option", { value: "0" }, t("setup.firstSeat")),
  );
  const clock = clockSelect();
  const seed = h("input", { maxlength: 256, autocomplete: "off", placeholder: t("setup.seedExample") });
  const submit = submitButton("");
  const seats = createSeatEditor(() => {
    janken.disabled = seats.hasGuests();
    if (janken.disabled && janken.selected) first.value = "";
    submit.textContent = t(seats.hasGuests() ? "setup.open" : "setup.start");
  });

  function showRules() {
    seats.requireAtLeast(rules.chosen().rules.min_players);
    onRules(rules.chosen());
  }

  /** @returns {Promise<number | undefined | null>} `undefined` for the lot, `null` to call the game off */
  async function settleFirst() {
    if (!janken.selected) return first.value ? Number(first.value) : undefined;
    return playJanken(seats.players().map(({ name = "", role }, seat) => ({ seat, name, isDoll: role === "doll" })));
  }

  async function create() {
    const firstSeat = await settleFirst();
    if (firstSeat === null) return;
    remember("name", seats.ownName());
    await hostGame({
      players: seats.players(),
      rules: rules.chosen().rules,
      first: firstSeat,
      seed: seed.value.trim() || undefined,
      turn_seconds: Number(clock.value) || undefined,
    });
  }

  rules.element.addEventListener("change", showRules);
  showRules();
  return form(
    { class: "panel stack new-game" },
    () => problem.attempt(create),
    h("h2", {}, t("setup.title")),
    seats.element,
    h("div", { class: "field-pair" }, field(t("setup.rules"), rules.element), field(t("setup.first"), first)),
    h(
      "details",
      {},
      h("summary", {}, t("setup.more")),
      h("div", { class: "field-pair" }, field(t("setup.clock"), clock), field(t("setup.seed"), seed)),
      h("p", { class: "hint" }, t("setup.seedHint")),
    ),
    problem.element,
    submit,
  );
}
