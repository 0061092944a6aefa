/** Progress set by set, with a game and a quiz for each, and the file that carries it elsewhere. */
/** @import { Progress } from "./progress.js" */
import { allPoems } from "../cards/catalogue.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { recall } from "../lib/storage.js";
import { hostGame } from "../setup/host.js";
import {
  byUrgency,
  forgetProgress,
  isDue,
  loadProgress,
  ProgressError,
  progressFile,
  readProgress,
  standing,
} from "./progress.js";
import { openQuiz } from "./quiz.js";
import { numbersIn, SETS } from "./sets.js";

const STANDINGS = /** @type {const} */ (["new", "met", "learning", "known"]);
const MOST_POEMS_IN_A_GAME = 20;
const MOST_DECKS = 5;

/** @param {ReturnType<typeof standing>} state */
export const dot = (state) => h("span", { class: "dot", "data-standing": state, "aria-hidden": "true" });

/** @param {number[]} numbers */
function playWithDolls(numbers) {
  const pack = byUrgency(numbers, readProgress().progress).slice(0, MOST_POEMS_IN_A_GAME);
  const dolls = t("setup.dollNames").split(" ").slice(0, 2);
  return hostGame({
    players: [
      { role: "player", name: recall("name") || t("seat.numbered", { number: 1 }) },
      ...dolls.map((name) => ({ name, role: /** @type {const} */ ("doll") })),
    ],
    rules: { pack, decks: Math.min(MOST_DECKS, pack.length) },
    first: 0,
  });
}

/**
 * @param {number[]} numbers
 * @param {Progress} progress
 */
function tally(numbers, progress) {
  const met = numbers.filter((number) => progress[number]);
  const known = met.filter((number) => standing(progress[number]) === "known");
  return t("progress.tally", { met: met.length, known: known.length });
}

/**
 * A row whose buttons outlast its changes, so that the focus comes back to them from a quiz.
 * @param {(typeof SETS)[number] | "due"} set
 * @param {(progress: Progress) => number[]} numbersOf
 * @param {() => void} onChange
 */
function setRow(set, numbersOf, onChange) {
  const name = t(`set.${set}`);
  const numbers = () => numbersOf(readProgress().progress);
  const problem = problemLine();
  const count = h("span", { class: "hint" });
  const dots = h("span", { class: "dots" });
  const play = button(t("progress.play"), () => problem.attempt(() => playWithDolls(numbers())), "small");
  const quiz = button(t("progress.quiz"), () => openQuiz(numbers()).addEventListener("close", onChange), "small");
  play.setAttribute("aria-label", t("progress.playSet", { name }));
  quiz.setAttribute("aria-label", t("progress.quizSet", { name }));
  const actions = h("span", { class: "set-actions" }, play, quiz);
  const element = h("li", { "data-set": set, tabindex: -1 }, h("b", {}, name), count, dots, actions, problem.element);
  return {
    element,
    /** @param {Progress} progress */
    show(progress) {
      const own = numbersOf(progress);
      if (own.length === 0 && actions.contains(document.activeElement)) element.focus();
      actions.hidden = own.length === 0;
      if (set === "due")
        return fill(count, t(actions.hidden ? "progress.noneDue" : "poems.count", { count: own.length }));
      fill(count, tally(own, progress));
      fill(dots, ...own.map((number) => dot(standing(progress[number]))));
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
    h("a", { href: URL.createObjectURL(progressFile()), download: "mekuri-progress.json" }).click();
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
    button(t("progress.save"), () => act(save), "small"),
    button(t("progress.load"), () => picker.click(), "small"),
    button(t("progress.forget"), () => act(forget), "small"),
  ];
  return [h("p", { class: "hint" }, t("progress.kept")), h("p", { class: "file-actions" }, buttons, picker), news];
}

/** @param {() => void} onChange called when the panel has changed the progress */
export function progressPanel(onChange) {
  const all = allPoems().map((card) => card.number);
  const rows = [
    setRow("due", (progress) => all.filter((number) => isDue(progress[number])), onChange),
    ...SETS.map((set) => setRow(set, () => numbersIn(set), onChange)),
  ];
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
      h("ul", { class: "sets" }, ...rows.map((row) => row.element)),
      h("p", { class: "hint standings" }, key),
      fileActions(onChange),
    ),
  );
  return {
    element,
    show() {
      const { progress, error } = readProgress();
      unreadable.hidden = !error;
      total.textContent = tally(all, progress);
      for (const row of rows) row.show(progress);
    },
  };
}
