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
import { sentOnlyByButton } from "./forms.js";
import { createPlanFields } from "./plan-fields.js";
import { openReview } from "./review.js";
import { createRosterField } from "./roster-field.js";
import { FEWEST_PEOPLE } from "./rounds.js";
import { FORMAT, hasEvening, keepEvening, LIMITS, readEvening } from "./saved.js";
import { recallInTab, rememberInTab } from "./session.js";
import { gameIfAny } from "./survey.js";

const USUAL_PLAN = { size: 5, rounds: 3 };
const DRAFT = "evening-draft";

/** @param {(evening: Evening) => void} begin */
function fileSection(begin) {
  const problem = problemLine();
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });

  /** @param {File} file */
  async function openFile(file) {
    const evening = await readEvening(file);
    const firsts = await Promise.all(evening.tables.map(({ first }) => gameIfAny(first.id)));
    if (firsts.length > 0 && !firsts.some(Boolean)) throw new Problem("evening_elsewhere");
    await openReview(evening, begin);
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
  // Switching language loads the page again, which must lose nothing.
  const draft = recallInTab(DRAFT) ?? { picks: {}, plan: USUAL_PLAN, roster: { text: "", edits: {} } };
  const rules = createRulePicker(await loadShelf(), draft.picks);
  const fields = createPlanFields(draft.plan, 0);
  const roster = createRosterField(t("roster.label"), () => [], changed, draft.roster);

  function changed() {
    fields.show(roster.names().length, rules.fewestSeats());
    rememberInTab(DRAFT, { picks: rules.picks(), plan: fields.plan(), roster: draft.roster });
  }

  /** @param {Evening} evening which must not replace one that another tab has begun */
  function begin(evening) {
    if (!hasEvening()) keepEvening(evening);
    rememberInTab(DRAFT, null);
    onBegun();
  }

  async function create() {
    const people = roster.settledNames().map((name) => ({ name, present: true, formerly: [] }));
    if (people.length > LIMITS.people) throw new Problem("evening_too_many");
    if (people.length < FEWEST_PEOPLE) throw new Problem("evening_too_few");
    const resolved = await resolveRules(wantedRules(rules.picks()));
    begin({ format: FORMAT, rules: resolved.rules, ...fields.plan(), people, tables: [], matches: [] });
  }

  const contents = form(
    { class: "panel columns", onchange: changed },
    () => problem.attempt(create),
    roster.element,
    h("div", { class: "stack" }, rules.element, fields.elements, problem.element, submitButton(t("evening.create"))),
  );
  changed();
  return h(
    "div",
    { class: "page" },
    h("header", { class: "page-heading" }, h("h1", {}, t("evening.title")), h("p", {}, t("evening.intro"))),
    unreachableNote(),
    sentOnlyByButton(contents),
    fileSection(begin),
  );
}
