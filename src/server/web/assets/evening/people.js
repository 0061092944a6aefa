/** Latecomers, leavers, and the plan for the rounds to come. */
import { t } from "../i18n/language.js";
import { form, openDialog, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { likeness } from "./names.js";
import { createPlanFields } from "./plan-fields.js";
import { createRosterField } from "./roster-field.js";
import { changeEvening, keptEvening } from "./saved.js";
import { currentRound } from "./schedule.js";

/** @param {() => void} onChanged */
export function openPeople(onChanged) {
  const evening = keptEvening();
  const problem = problemLine();
  const boxes = new Map(
    evening.people.map(({ name, present }) => [name, h("input", { type: "checkbox", checked: present })]),
  );
  const fields = createPlanFields(evening, currentRound(evening));
  const latecomers = createRosterField(t("people.add"), [...boxes.keys()], showPlan);

  function showPlan() {
    const present = [...boxes.values()].filter((box) => box.checked).length;
    fields.show(present + latecomers.names().length, evening.rules.min_players);
  }

  async function save() {
    const added = latecomers.settledNames();
    const { size, rounds } = fields.plan();
    changeEvening((kept) => {
      for (const person of kept.people) person.present = boxes.get(person.name)?.checked ?? person.present;
      const isNew = (/** @type {string} */ name) => kept.people.every((old) => likeness(old.name) !== likeness(name));
      kept.people.push(...added.filter(isNew).map((name) => ({ name, present: true })));
      [kept.size, kept.rounds] = [size, Math.max(rounds, currentRound(kept))];
    });
    dialog.close();
    onChanged();
  }

  const labels = [...boxes].map(([name, box]) => h("label", {}, box, h("bdi", {}, name)));
  const dialog = openDialog(
    t("people.title"),
    "wide stack insistent",
    h("h2", {}, t("people.title")),
    form(
      { class: "stack", onchange: showPlan },
      () => problem.attempt(save),
      h("fieldset", { class: "attendance" }, h("legend", { class: "hint" }, t("people.hint")), labels),
      latecomers.element,
      fields.elements,
      problem.element,
      submitButton(t("people.save")),
    ),
  );
  showPlan();
}
