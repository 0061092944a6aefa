/** A new evening, or one from a file. */
/** @import { Evening } from "./saved.js" */
import { Problem } from "../api/client.js";
import { resolveRules } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { button, form, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { unreachableNote } from "../network/panel.js";
import { createRulePicker, wantedRules } from "../setup/rule-picker.js";
import { loadShelf } from "../setup/rule-sets.js";
import { createPlanFields } from "./plan-fields.js";
import { createRosterField } from "./roster-field.js";
import { FEWEST_PEOPLE } from "./rounds.js";
import { FORMAT, hasEvening, keepEvening, readEvening } from "./saved.js";
import { gameIfAny } from "./survey.js";

const USUAL_PLAN = { size: 5, rounds: 3 };

/** @param {(evening: Evening) => void} begin */
function fileSection(begin) {
  const problem = problemLine();
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });

  /** @param {File} file */
  async function openFile(file) {
    const evening = await readEvening(file);
    const firsts = await Promise.all(evening.tables.map(({ first }) => gameIfAny(first.id)));
    if (firsts.length > 0 && !firsts.some(Boolean)) throw new Problem("evening_elsewhere");
    begin(evening);
  }

  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) void problem.attempt(() => openFile(file)).then(() => (input.value = ""));
  });
  const open = button(t("evening.open"), () => input.click());
  return h("div", { class: "stack" }, h("div", { class: "actions" }, open, input), problem.element);
}

/** @param {() => void} onBegun */
export async function setupView(onBegun) {
  const problem = problemLine();
  const rules = createRulePicker(await loadShelf(), {});
  const fields = createPlanFields(USUAL_PLAN, 0);
  const showPlan = () => fields.show(roster.names().length, rules.fewestSeats());
  const roster = createRosterField(t("roster.label"), [], showPlan);

  /** @param {Evening} evening which must not replace one that another tab has begun */
  function begin(evening) {
    if (!hasEvening()) keepEvening(evening);
    onBegun();
  }

  async function create() {
    const people = roster.settledNames().map((name) => ({ name, present: true }));
    if (people.length < FEWEST_PEOPLE) throw new Problem("evening_too_few");
    const resolved = await resolveRules(wantedRules(rules.picks()));
    begin({ format: FORMAT, rules: resolved.rules, ...fields.plan(), people, tables: [], matches: [] });
  }

  return h(
    "div",
    { class: "page" },
    h("header", { class: "page-heading" }, h("h1", {}, t("evening.title")), h("p", {}, t("evening.intro"))),
    unreachableNote(),
    form(
      { class: "panel columns", onchange: showPlan },
      () => problem.attempt(create),
      roster.element,
      h("div", { class: "stack" }, rules.element, fields.elements, problem.element, submitButton(t("evening.create"))),
    ),
    fileSection(begin),
  );
}
