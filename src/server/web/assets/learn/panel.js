/** Progress set by set, with a lesson, a quiz and a game for each, and the file that carries it elsewhere. */
/** @import { Progress } from "./memory.js" */
/** @import { SetName } from "./sets.js" */
import { allPoems } from "../cards/catalogue.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { playWithDolls } from "./games.js";
import { STANDINGS } from "./memory.js";
import { ProgressError } from "./progress-format.js";
import { forgetProgress, loadProgress, readProgress } from "./progress.js";
import { openQuiz } from "./quiz.js";
import { poemsIn, SETS } from "./sets.js";
import { dot, dots, saveProgress, tally, todaysWork } from "./standings.js";

/**
 * @typedef {object} Handlers
 * @property {(set: SetName) => void} learn
 * @property {(set: SetName | "due") => void} browse
 * @property {() => void} onChange called when the panel has changed the progress
 */

/**
 * A row whose buttons outlast its changes, so that the focus comes back to them from a quiz.
 * @param {SetName | "due"} set
 * @param {Handlers} handlers
 */
function setRow(set, { learn, browse, onChange }) {
  const name = t(`set.${set}`);
  const problem = problemLine();
  const count = h("span", { class: "hint" });
  const marks = h("span", { class: "dots" });

  /** @type {(verb: "learn" | "quiz" | "play", act: () => unknown, isMain?: boolean) => HTMLElement} */
  const action = (verb, act, isMain) => {
    const control = button(t(`progress.${verb}`), act, isMain ? "primary" : "");
    control.setAttribute("aria-label", t(`progress.${verb}Set`, { name }));
    return control;
  };
  const actions = h(
    "span",
    { class: "set-actions" },
    set !== "due" && action("learn", () => learn(set), true),
    action("quiz", () => openQuiz(poemsIn(set)).addEventListener("close", onChange), set === "due"),
    action("play", () => problem.attempt(() => playWithDolls(poemsIn(set)))),
  );
  const summary = h(
    "button",
    { type: "button", class: "set-summary", onclick: () => browse(set) },
    h("b", {}, name),
    count,
    marks,
  );
  const element = h("li", { "data-set": set, tabindex: -1 }, summary, actions, problem.element);
  return {
    element,
    /** @param {Progress} progress */
    show(progress) {
      const poems = poemsIn(set);
      const isEmpty = poems.length === 0;
      if (isEmpty && actions.contains(document.activeElement)) element.focus();
      actions.hidden = summary.disabled = isEmpty;
      if (set === "due") return fill(count, t(isEmpty ? "progress.noneDue" : "poems.count", { count: poems.length }));
      fill(count, tally(poems, progress));
      fill(marks, dots(poems, progress));
    },
  };
}

/** @param {() => void} onChange */
function fileActions(onChange) {
  const news = h("p", { "aria-live": "polite" });
  const picker = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange: () => act(load),
  });

  /** @param {() => Promise<string> | string} action gives the news */
  async function act(action) {
    try {
      fill(news, await action());
      news.className = news.textContent ? "note" : "";
    } catch (error) {
      if (!(error instanceof ProgressError)) throw error;
      fill(news, t(`progress.error.${error.reason}`));
      news.className = "problem";
    }
    onChange();
  }

  function save() {
    saveProgress();
    return "";
  }

  async function load() {
    const file = picker.files?.[0];
    // Otherwise the same file could not be picked again.
    picker.value = "";
    return file ? t("progress.loaded", { count: await loadProgress(file) }) : "";
  }

  async function forget() {
    const warning = { question: t("progress.forgetQuestion"), consequence: t("progress.forgetWarning") };
    if (!(await askToConfirm({ ...warning, action: t("progress.forget") }))) return "";
    forgetProgress();
    return t("progress.forgotten");
  }

  const buttons = [
    button(t("progress.save"), () => act(save)),
    button(t("progress.load"), () => picker.click()),
    button(t("progress.forget"), () => act(forget)),
  ];
  return [h("p", { class: "hint" }, t("progress.kept")), h("p", { class: "file-actions" }, buttons, picker), news];
}

/** @param {Handlers} handlers */
export function progressPanel(handlers) {
  const rows = [setRow("due", handlers), ...SETS.map((set) => setRow(set, handlers))];
  const today = h("div");
  const total = h("span", { class: "hint" });
  const unreadable = h("p", { class: "problem" }, t("progress.unreadable"));
  const key = STANDINGS.map((state) => h("span", {}, dot(state), t(`standing.${state}`)));
  const element = h(
    "details",
    { class: "panel progress" },
    h("summary", {}, h("h2", {}, t("progress.title")), total),
    h(
      "div",
      { class: "stack" },
      unreadable,
      today,
      h("ul", { class: "sets" }, ...rows.map((row) => row.element)),
      h("p", { class: "hint standings" }, key),
      fileActions(handlers.onChange),
    ),
  );
  return {
    element,
    show() {
      const { progress, error } = readProgress();
      unreadable.hidden = !error;
      total.textContent = tally(allPoems(), progress);
      fill(today, todaysWork(progress));
      for (const row of rows) row.show(progress);
    },
  };
}
