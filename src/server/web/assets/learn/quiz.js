/** See or hear the upper half of a poem, and pick its grabbing card from four. */
/** @import { Card } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { cardOf } from "../cards/catalogue.js";
import { torifuda } from "../cards/face.js";
import { listenButton, stopSpeaking } from "../cards/speech.js";
import { lines, meaning, opening, READABLE, withReading } from "../cards/verses.js";
import { language, t } from "../i18n/language.js";
import { button, isRepeat, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { noteAnswer } from "./progress.js";
import { choicesFor, poemsToAsk } from "./questions.js";

/**
 * The second click of a double click would land on the next screen.
 * @type {(action: () => unknown) => (click: MouseEvent) => unknown}
 */
const once = (action) => (click) => isRepeat(click) || action();

/**
 * The upper half, in writing or by ear alone. The writing comes back if the voice fails.
 * @param {Card} card
 */
function clue(card) {
  const listen = listenButton(card, ["upper"]);
  const written = h(
    "div",
    { class: "quiz-poem" },
    language === "ja" && lines(card, "ruby", ["upper"]),
    lines(card, READABLE, ["upper"]),
    language === "en" && meaning(card),
  );
  const byEar = h("input", { type: "checkbox", checked: recall("quiz-by-ear") === true });
  async function present() {
    written.hidden = byEar.checked;
    listen.stop();
    if (byEar.checked && !(await listen.play())) written.hidden = false;
  }
  byEar.addEventListener("change", () => {
    remember("quiz-by-ear", byEar.checked);
    present();
  });
  present();
  const tools = h(
    "p",
    { class: "quiz-tools" },
    listen.element,
    h("label", { class: "speech-option" }, byEar, t("quiz.byEar")),
  );
  return [tools, listen.note, written];
}

/**
 * @param {Card} card
 * @param {(chosen: Card) => void} onChoose
 */
function choices(card, onChoose) {
  const buttons = choicesFor(card).map((choice) =>
    h(
      "button",
      { type: "button", class: "quiz-choice", onclick: once(() => onChoose(choice)) },
      torifuda(choice),
      h("span", { class: language === "ja" && "unseen" }, lines(choice, READABLE, ["lower"])),
    ),
  );
  return h("div", { class: "quiz-choices", role: "group", "aria-label": t("quiz.choices") }, buttons);
}

/**
 * The whole poem with its grabbing card, and after a miss, the poem that the chosen card belongs to.
 * @param {Card} card
 * @param {Card} chosen
 */
function solution(card, chosen) {
  const listen = listenButton(card);
  const poet = language === "ja" ? card.ruby.poet.map(withReading) : card.poet_romaji;
  if (recall("quiz-by-ear") === true) listen.play();
  return [
    h("div", { class: "quiz-poem" }, lines(card, "ruby"), lines(card, READABLE), meaning(card)),
    h(
      "div",
      { class: "quiz-answer" },
      torifuda(card),
      h("p", { class: "quiz-tools" }, h("span", {}, poet), listen.element),
    ),
    listen.note,
    chosen !== card && h("p", { class: "note" }, t("quiz.belongs"), " ", opening(chosen), "…"),
  ];
}

/** @param {number[]} numbers of poems */
export function openQuiz(numbers) {
  const screen = h("div", { class: "stack" });
  const dialog = openDialog(t("quiz.title"), "quiz insistent", screen);
  dialog.addEventListener("close", stopSpeaking);

  const poems = poemsToAsk(numbers);
  /** @type {Card[]} */
  const missed = [];
  let isKept = true;

  /**
   * @param {string} title
   * @param {() => (Child | Child[])[]} contents made once the last screen is silent
   * @param {string} [mood] a class for the title
   */
  function show(title, contents, mood) {
    stopSpeaking();
    const heading = h("h2", { tabindex: -1, class: mood }, title);
    fill(screen, heading, ...contents());
    heading.focus();
  }

  /**
   * Each missed poem is asked once more at the end. That is practice, and leaves the poem due.
   * @param {number} index
   */
  function ask(index) {
    const card = [...poems, ...missed].at(index);
    if (!card) return finish();
    const isFirstTry = index < poems.length;
    const title = isFirstTry ? t("quiz.question", { number: index + 1, count: poems.length }) : t("quiz.again");

    /** @param {Card} chosen */
    const judge = (chosen) => {
      const isRight = chosen === card;
      if (isFirstTry && !noteAnswer(card.number, isRight)) isKept = false;
      if (isFirstTry && !isRight) missed.push(card);
      const next = once(() => ask(index + 1));
      const verdict = isRight ? "right" : "wrong";
      show(t(`quiz.${verdict}`), () => [solution(card, chosen), button(t("quiz.next"), next, "primary")], verdict);
    };
    show(title, () => [clue(card), h("p", { class: "hint" }, t("quiz.ask")), choices(card, judge)]);
  }

  function finish() {
    const close = once(() => dialog.close());
    const openings = missed.map((card) => h("li", {}, opening(card), "…"));
    show(t("quiz.score", { right: poems.length - missed.length, count: poems.length }), () => [
      h("p", {}, t(missed.length > 0 ? "quiz.missed" : "quiz.perfect")),
      missed.length > 0 && h("ul", { class: "quiz-poem" }, openings),
      !isKept && h("p", { class: "problem" }, t("progress.error.unkept")),
      button(t("quiz.done"), close, "primary"),
    ]);
  }

  ask(0);
  return dialog;
}

/**
 * Opens a quiz on the poems among some cards.
 * @param {number[]} numbers
 */
export function quizButton(numbers) {
  const poems = [...new Set(numbers)].filter((number) => cardOf(number).torifuda);
  return poems.length > 0 ? button(t("quiz.start"), () => openQuiz(poems)) : null;
}
