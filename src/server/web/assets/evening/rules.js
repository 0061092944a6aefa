/** The evening's rules, which can be changed until the first round. */
/** @import { Rules } from "../api/types.js" */
/** @import { Shelf } from "../setup/rule-sets.js" */
import { Problem } from "../api/client.js";
import { resolveRules } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { form, openDialog, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { createRulePicker, wantedRules } from "../setup/rule-picker.js";
import { describeRules, loadShelf, ruleList } from "../setup/rule-sets.js";
import { changeEvening, keptEvening } from "./saved.js";
import { currentRound } from "./schedule.js";

/**
 * What to pick in order to get these rules.
 * @param {Shelf} shelf
 * @param {Rules} rules
 * @param {{rules: string, pack?: string}} titles
 */
function picksFor({ presets, houseRules, packs }, rules, titles) {
  const ready = [...presets, ...houseRules].filter(({ title }) => titles.rules.split(" · ").includes(title));
  const names = ready.map(({ id }) => id).join(",");
  return {
    rules: names || JSON.stringify({ ...rules, pack: undefined, length: undefined }),
    pack: packs.find(({ title }) => title === titles.pack)?.id,
    length: String(rules.length ?? ""),
  };
}

/**
 * A table's games all have the rules of its first, so other rules need other tables.
 * @param {Rules} rules
 * @returns {Promise<boolean>} whether the evening now has them
 */
async function changeRules(rules) {
  const evening = keptEvening();
  if (JSON.stringify(rules) === JSON.stringify(evening.rules)) return true;
  const words = { question: t("rules.ask"), consequence: t("rules.why"), action: t("rules.change") };
  if (evening.tables.length > 0 && !(await askToConfirm(words))) return false;
  changeEvening((kept) => {
    if (currentRound(kept) > 0) throw new Problem("evening_changed");
    kept.rules = rules;
    kept.tables = [];
  });
  return true;
}

/** @param {() => void} onChanged */
export async function openRules(onChanged) {
  const evening = keptEvening();
  const shelf = await loadShelf();
  const { title, titles, sentences } = await describeRules(evening.rules, shelf);
  const problem = problemLine();
  const picker = createRulePicker(shelf, picksFor(shelf, evening.rules, titles));

  async function save() {
    const { rules } = await resolveRules(wantedRules(picker.picks()));
    if (!(await changeRules(rules))) return;
    dialog.close();
    onChanged();
  }

  const change = form(
    { class: "stack" },
    () => problem.attempt(save),
    picker.element,
    problem.element,
    submitButton(t("rules.change")),
  );
  const dialog = openDialog(
    t("setup.rules"),
    "stack",
    h("h2", {}, title),
    currentRound(evening) === 0 ? change : h("p", { class: "hint" }, t("rules.fixed")),
    ruleList(sentences),
  );
}
