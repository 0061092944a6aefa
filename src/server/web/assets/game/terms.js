/** What a game is played by: its rules, in the server's words, its time limit, and whether its deal was chosen. */
/** @import { Game } from "./state.js" */
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { icon } from "../lib/sprites.js";
import { describeRules, ruleList } from "../setup/rule-sets.js";

export const dollNote = () => h("p", { class: "doll-note" }, icon("doll"), readable("terms.dolls"));

/**
 * A warning, if the game has a chosen seed.
 * @param {Game} game
 */
export const chosenNote = ({ created }) => created.seed !== null && h("p", { class: "note chosen" }, t("terms.chosen"));

/**
 * Elements that are filled in when the words arrive.
 * @param {Game} game
 */
export function termsOf({ scene, turnSeconds }) {
  const problem = problemLine();
  const title = h("span", {}, t("setup.rules"));
  const list = h("div", {}, problem.element);
  problem.load(async () => {
    const described = await describeRules(scene.rules);
    title.textContent = described.title;
    fill(list, ruleList(described.sentences));
  });
  const limit = h("p", {}, turnSeconds ? t("terms.limit", { count: turnSeconds }) : t("terms.noLimit"));
  const dolls = scene.seats.some(({ role }) => role === "doll") && dollNote();
  return { title, limit, dolls, list };
}
