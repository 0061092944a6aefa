/** See or hear the upper half of a poem, and pick its grabbing card from four. */
/** @import { Card } from "../api/types.js" */
import { allPoems, cardOf } from "../cards/catalogue.js";
import { opening } from "../cards/verses.js";
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { noteAnswer, readProgress } from "./progress.js";
import { choiceButtons, upperHalf, verdict } from "./question-parts.js";
import { quizQuestions, shuffled } from "./questions.js";
import { openScreens } from "./screens.js";
import { closingWords } from "./standings.js";

/** Marks the entry that a quiz adds to the history. */
const IN_QUIZ = "quiz";

/** @param {HTMLDialogElement} dialog */
function closeOnBack(dialog) {
  const close = () => dialog.close();
  history.pushState(IN_QUIZ, "");
  addEventListener("popstate", close);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", close);
    if (history.state === IN_QUIZ) history.back();
  });
}

/** @param {Card[]} poems */
export function openQuiz(poems) {
  const { dialog, show } = openScreens(t("quiz.title"));
  closeOnBack(dialog);
  const questions = quizQuestions(poems, allPoems(), readProgress().progress);
  const count = questions.length;
  /** @type {typeof questions} */
  const missed = [];
  let isKept = true;

  /**
   * Each missed poem is asked once more at the end. That is practice, and leaves the poem due.
   * @param {number} index
   */
  function ask(index) {
    const question = [...questions, ...missed].at(index);
    if (!question) return finish();
    const { card, choices } = question;
    const isFirstTry = index < count;

    /** @param {Card} chosen */
    const judge = (chosen) => {
      if (isFirstTry && !noteAnswer(card.number, chosen === card)) isKept = false;
      if (isFirstTry && chosen !== card) missed.push({ card, choices: shuffled(choices, Math.random) });
      show((index + 1) / (count + missed.length), () => verdict(card, chosen, () => ask(index + 1)));
    };
    show(index / (count + missed.length), () => ({
      title: isFirstTry ? t("quiz.question", { number: index + 1, count }) : t("quiz.again"),
      body: [upperHalf(card)],
      actions: [h("p", { class: "hint" }, readable("ask.upper")), choiceButtons(choices, "lower", judge)],
    }));
  }

  function finish() {
    const openings = missed.map(({ card }) => h("li", {}, opening(card), "…"));
    const asked = questions.map(({ card }) => card);
    show(1, () => ({
      title: t("quiz.score", { right: count - missed.length, count }),
      body: [
        h("p", {}, readable(missed.length > 0 ? "quiz.missed" : "quiz.perfect")),
        missed.length > 0 && h("ul", { class: "quiz-poem" }, openings),
        closingWords(asked, isKept),
      ],
      actions: [button(readable("quiz.done"), () => dialog.close(), "primary")],
    }));
  }

  ask(0);
  return dialog;
}

/**
 * Opens a quiz on the poems among some cards.
 * @param {number[]} numbers
 */
export function quizButton(numbers) {
  const poems = [...new Set(numbers)].map(cardOf).filter((card) => card.torifuda);
  return poems.length > 0 ? button(readable("quiz.start"), () => openQuiz(poems)) : null;
}
