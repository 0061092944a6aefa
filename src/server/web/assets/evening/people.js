/** Latecomers, leavers, corrected names, and the plan for the rounds to come. */
/** @import { Evening, Person } from "./saved.js" */
import { Problem } from "../api/client.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { form, openDialog, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { sentOnlyByButton } from "./forms.js";
import { isUsable, likeness, tidyName } from "./names.js";
import { createPlanFields } from "./plan-fields.js";
import { createRosterField } from "./roster-field.js";
import { changeEvening, keptEvening, LIMITS } from "./saved.js";
import { currentRound, namesOf, peopleAmong, personCalled, seatedIn, standingMatches } from "./schedule.js";

/** @param {Person} person */
function personRow({ name, present }) {
  const box = h("input", { type: "checkbox", checked: present, "aria-label": t("roster.plays", { name }) });
  const input = h("input", { value: name, "aria-label": t("roster.rename", { name }) });
  return { name, box, input, element: h("div", { class: "person" }, h("label", {}, box), input) };
}

/**
 * Games are signed, so those that were dealt keep the old name, and the person keeps it too.
 * @param {Evening} evening
 * @param {Person} person
 * @param {string} name
 */
function rename(evening, person, name) {
  const dealt = evening.matches.flatMap(({ players }) => peopleAmong(players)).map(likeness);
  const isNeeded = (/** @type {string} */ old) => dealt.includes(likeness(old)) && old !== name;
  person.formerly = namesOf(person).filter(isNeeded);
  person.name = name;
}

/**
 * Two entries may be one person, if they never played in the same round.
 * @param {Evening} evening
 * @param {Person} person
 * @param {Person} other who is to have the results of both
 */
async function join(evening, person, other) {
  const roundsOf = (/** @type {Person} */ { name }) =>
    standingMatches(evening).flatMap((match) => (seatedIn(evening, [match]).includes(name) ? [match.round] : []));
  if (roundsOf(person).some((round) => roundsOf(other).includes(round))) throw new Problem("evening_alike");
  const isSame = await askToConfirm({
    question: t("people.join.ask", { one: person.name, other: other.name }),
    consequence: t("people.join.why"),
    action: t("people.join"),
  });
  if (!isSame) throw new Problem("evening_alike");
  other.formerly.push(...namesOf(person));
  other.present ||= person.present;
  rename(evening, other, other.name);
  evening.people = evening.people.filter((each) => each !== person);
}

/** @param {() => void} onChanged */
export function openPeople(onChanged) {
  const evening = keptEvening();
  const problem = problemLine();
  const rows = evening.people.map(personRow);
  const fields = createPlanFields(evening, currentRound(evening));
  const taken = () => [
    ...rows.map(({ input }) => input.value),
    ...evening.people.flatMap((person) => (currentRound(evening) > 0 ? namesOf(person) : [])),
  ];
  const latecomers = createRosterField(t("people.add"), taken, showPlan);

  function showPlan() {
    const present = rows.filter(({ box }) => box.checked).length;
    fields.show(present + latecomers.names().length, evening.rules.min_players);
  }

  /** @param {Evening} changed */
  async function correctNames(changed) {
    for (const { name, input } of rows) {
      const person = personCalled(changed, name);
      const corrected = tidyName(input.value);
      if (!person || corrected === name) continue;
      input.focus();
      if (!isUsable(corrected)) throw new Problem("evening_name");
      const other = personCalled(changed, corrected);
      if (other && other !== person) await join(changed, person, other);
      else rename(changed, person, corrected);
    }
  }

  async function save() {
    const added = latecomers.settledNames();
    const changed = keptEvening();
    for (const person of changed.people)
      person.present = rows.find(({ name }) => name === person.name)?.box.checked ?? person.present;
    await correctNames(changed);
    for (const name of added)
      if (!personCalled(changed, name)) changed.people.push({ name, present: true, formerly: [] });
    if (changed.people.length > LIMITS.people) throw new Problem("evening_too_many");
    const { size, rounds } = fields.plan();
    changeEvening((kept) => {
      kept.people = changed.people;
      kept.size = size;
      kept.rounds = Math.max(rounds, currentRound(kept));
    });
    dialog.close();
    onChanged();
  }

  const everyone = rows.map(({ element }) => element);
  const contents = form(
    { class: "stack", onchange: showPlan },
    () => problem.attempt(save),
    h("fieldset", { class: "attendance" }, h("legend", { class: "hint" }, t("people.hint")), everyone),
    latecomers.element,
    fields.elements,
    problem.element,
    submitButton(t("people.save")),
  );
  const title = t("people.title");
  const dialog = openDialog(title, "wide stack insistent", h("h2", {}, title), sentOnlyByButton(contents));
  showPlan();
}
