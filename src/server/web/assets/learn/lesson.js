/** Leads through a set: meet a few poems, drill them, play with them, and go on to the next few. */
/** @import { Card } from "../api/types.js" */
/** @import { Question, Round } from "./course.js" */
/** @import { Screen } from "./screens.js" */
/** @import { SetName } from "./sets.js" */
import { cardOf } from "../cards/catalogue.js";
import { cardFace } from "../cards/face.js";
import { kimariji } from "../cards/verses.js";
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { recall, remember } from "../lib/storage.js";
import { createCourse, STAGES } from "./course.js";
import { playReward } from "./games.js";
import { introduction } from "./introduction.js";
import { isDue, standing } from "./memory.js";
import { meet, noteAnswer, noteStage, readProgress } from "./progress.js";
import { choiceButtons, lowerHalf, solution, upperHalf, verdict } from "./question-parts.js";
import { openScreens } from "./screens.js";
import { poemsIn, SETS } from "./sets.js";
import { closingWords, dots } from "./standings.js";

const CARDS_IN_A_FAN = 5;
/** Holds the last round's `Result`, until its game is played or skipped. */
const UNCLAIMED = "lesson-result";

/** @typedef {{set: SetName, batch: number[], poems: number[], misses: number}} Result */

/** @param {Card} card */
const kimarijiClue = (card) => h("p", { class: "lesson-clue" }, kimariji(card));

/** @type {Record<Question["stage"], (card: Card) => Screen["body"][number]>} */
const CLUES = {
  upper: upperHalf,
  kimariji: (card) => [kimarijiClue(card), h("p", { class: "hint" }, readable("lesson.onlyOne"))],
  grabbing: (card) => h("p", { class: "lesson-clue grabbing" }, lowerHalf(card)),
  recall: (card) => [kimarijiClue(card), h("p", { class: "hint" }, readable("lesson.sayIt"))],
};

/** @param {SetName} set */
const courseOf = (set) => createCourse(poemsIn(set), readProgress().progress);

/**
 * @param {SetName} firstSet
 * @param {(set: SetName) => void} onSet called when the learner goes on to another set
 */
export function openLesson(firstSet, onSet) {
  const { dialog, show } = openScreens(t("lesson.title"));
  let set = firstSet;
  let course = courseOf(set);
  let isKept = true;

  function goOn() {
    dialog.dataset.set = set;
    /** @type {Result | null} */
    const result = recall(UNCLAIMED);
    const isOwed = result?.set === set && result.poems.map(cardOf).every(course.isTaught);
    if (isOwed) show(1, () => roundFinished(result));
    else if (course.isFinished()) show(1, setFinished);
    else introduce(course.nextRound(readProgress().progress), 0);
  }

  /**
   * @param {Round} round
   * @param {number} index among its unseen poems
   */
  function introduce(round, index) {
    const card = round.unseen.at(index);
    if (!card) return ask(round);
    const count = round.unseen.length;
    meet(card.number);
    show(0, () => ({
      title: t("lesson.newPoem", { number: index + 1, count }),
      body: introduction(card),
      actions: [
        index > 0 && button(readable("card.previous"), () => introduce(round, index - 1)),
        button(readable(index + 1 < count ? "quiz.next" : "lesson.try"), () => introduce(round, index + 1), "primary"),
      ],
    }));
  }

  /**
   * A miss counts at once. A right answer counts as one in a quiz does, once the poem has passed every stage.
   * @param {Round} round
   * @param {Card} card
   * @param {boolean} isRight
   */
  function note(round, card, isRight) {
    const stage = round.answer(card, isRight);
    if (!noteStage(card.number, stage)) isKept = false;
    if (!isRight || stage >= STAGES.length) noteAnswer(card.number, isRight);
  }

  /** @param {Round} round */
  function ask(round) {
    const shareDone = round.shareDone();
    const question = round.nextQuestion();
    if (!question) return finish(round);
    const { card, stage, choices } = question;

    /** @param {Card} chosen */
    function judge(chosen) {
      note(round, card, chosen === card);
      show(round.shareDone(), () => verdict(card, chosen, () => ask(round)));
    }

    /** @param {boolean} isRight */
    function own(isRight) {
      note(round, card, isRight);
      ask(round);
    }

    function reveal() {
      show(shareDone, () => ({
        title: t("lesson.didYou"),
        body: solution(card),
        actions: [
          button(readable("lesson.notYet"), () => own(false)),
          button(readable("lesson.hadIt"), () => own(true), "primary"),
        ],
      }));
    }

    show(shareDone, () => ({
      title: t(`ask.${stage}`),
      body: [CLUES[stage](card)],
      actions: [
        stage === "recall"
          ? button(readable("lesson.reveal"), reveal, "primary")
          : choiceButtons(choices, stage === "grabbing" ? "upper" : "lower", judge),
      ],
    }));
  }

  /** @param {Round} round */
  function finish(round) {
    const [batch, poems] = [round.batch, round.poems].map((cards) => cards.map((card) => card.number));
    const result = { set, batch, poems, misses: round.missed.size };
    remember(UNCLAIMED, result);
    show(1, () => roundFinished(result));
  }

  /** @param {Card[]} poems those to show off */
  function achievement(poems) {
    const faces = poems.slice(0, CARDS_IN_A_FAN).map(cardFace);
    const fan = faces.map((face, index) => h("span", { "--turn": index - (faces.length - 1) / 2 }, face));
    return [
      h("div", { class: "lesson-fan" }, fan),
      h(
        "p",
        { class: "lesson-set" },
        t(`set.${set}`),
        h("span", { class: "dots" }, dots(poemsIn(set), readProgress().progress)),
      ),
      ...closingWords(poemsIn(set), isKept),
    ];
  }

  /**
   * @param {Result} result
   * @returns {Screen}
   */
  function roundFinished({ batch, poems, misses }) {
    const problem = problemLine();
    const claim = () => remember(UNCLAIMED, null);
    const play = () => problem.attempt(() => playReward(poems.map(cardOf), set, claim));
    const score = { right: poems.length - misses, count: poems.length };
    const reviewed = misses > 0 ? t("lesson.firstTime", score) : t("lesson.reviewed");
    function skip() {
      claim();
      goOn();
    }
    return {
      title: batch.length > 0 ? t("lesson.learnt", { count: batch.length }) : reviewed,
      mood: "right",
      body: [achievement((batch.length > 0 ? batch : poems).map(cardOf))],
      actions: [
        problem.element,
        button(readable("lesson.play"), play, "primary wide"),
        button(readable("lesson.skip"), skip),
      ],
    };
  }

  /** @returns {Screen} */
  function setFinished() {
    const { progress } = readProgress();
    const hasDue = poemsIn(set).some((card) => isDue(progress[card.number]));
    const missed = poemsIn(set).filter((card) => standing(progress[card.number]) === "missed").length;
    const nextSet = SETS.find((other) => other !== set && !courseOf(other).isFinished());
    /** @param {SetName} other */
    function change(other) {
      [set, course] = [other, courseOf(other)];
      onSet(set);
      goOn();
    }
    return {
      title: missed > 0 ? t("lesson.slipped", { count: missed }) : t("lesson.finished", { count: poemsIn(set).length }),
      mood: missed > 0 ? undefined : "right",
      body: [achievement(poemsIn(set))],
      actions: [
        button(readable("lesson.review"), () => ask(course.review(progress)), hasDue ? "primary wide" : "wide"),
        nextSet && button(t("progress.learnSet", { name: t(`set.${nextSet}`) }), () => change(nextSet)),
        button(readable("quiz.done"), () => dialog.close(), hasDue ? "" : "primary"),
      ],
    };
  }

  goOn();
  return dialog;
}
