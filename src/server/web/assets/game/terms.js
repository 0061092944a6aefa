/** What a game is played by: its rules, in the server's words, and its time limit. */
/** @import { Game } from "./state.js" */
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { describeRules, ruleList } from "../setup/rule-sets.js";

/**
 * Elements that are filled in when the words arrive.
 * @param {Game} game
 */
export function termsOf({ scene, turnSeconds }) {
  const problem = problemLine();
  const title = h("span", {}, t("setup.rules"));
  const list = h("div", {}, problem.element);
  void problem.attempt(async () => {
    const described = await describeRules(scene.rules);
    title.textContent = described.title;
    fill(list, ruleList(described.sentences));
  });
  const limit = h("p", {}, turnSeconds ? t("terms.limit", { count: turnSeconds }) : t("terms.noLimit"));
  return { title, limit, list };
}
