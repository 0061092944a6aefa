/** The size of a table and the number of rounds, with the tables that come of them. */
import { say } from "../game/status.js";
import { paragraph, t } from "../i18n/language.js";
import { field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { arrange } from "./mixing.js";
import { LIMITS } from "./saved.js";

/**
 * @param {number} least
 * @param {number} most
 * @param {number} chosen
 */
function numberSelect(least, most, chosen) {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => String(least + index));
  return select(
    numbers.map((number) => [number, number]),
    String(chosen),
  );
}

/**
 * @param {{size: number, rounds: number}} plan
 * @param {number} begun how many rounds
 */
export function createPlanFields(plan, begun) {
  const size = numberSelect(LIMITS.smallestTable, LIMITS.largestTable, plan.size);
  const rounds = numberSelect(Math.max(begun, 1), LIMITS.rounds, plan.rounds);
  const outcome = h("p", { class: "note", role: "status" });
  return {
    elements: [
      h("div", { class: "field-pair" }, field(t("evening.size"), size), field(t("evening.rounds"), rounds)),
      outcome,
    ],
    plan: () => ({ size: Number(size.value), rounds: Number(rounds.value) }),
    /**
     * @param {number} people
     * @param {number} fewest seats that the rules allow
     */
    show(people, fewest) {
      const { tables, seats, dolls } = arrange(people, Number(size.value), fewest);
      const sentences = [t("evening.plan", { count: tables, seats, people })];
      if (dolls > 0) sentences.push(t("evening.plan.dolls", { count: dolls }));
      say(outcome, people > 1 ? paragraph(sentences) : "");
    },
  };
}
