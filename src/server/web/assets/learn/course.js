/** The order of a lesson: which poems each round teaches, and what it asks next. */
/** @import { Card } from "../api/types.js" */
/** @import { Progress } from "./memory.js" */
import { byUrgency, standing } from "./memory.js";
import { choicesFor, shuffled } from "./questions.js";

/** A poem is asked in each of these ways in turn, until it is right. */
export const STAGES = /** @type {const} */ (["upper", "kimariji", "grabbing", "recall"]);

/** @typedef {{card: Card, stage: (typeof STAGES)[number], choices: Card[]}} Question */
/** @typedef {ReturnType<typeof createCourse>} Course */
/** @typedef {ReturnType<Course["nextRound"]>} Round */

const LARGEST_BATCH = 5;
const REVIEW_STAGE = "kimariji";
/** How many other questions come before a missed poem is back. */
const GAP = 2;

/**
 * It counts the stages itself, so that a lesson goes on where the browser can keep nothing.
 * @param {Card[]} set
 * @param {Progress} saved
 */
export function createCourse(set, saved, random = Math.random) {
  const easiestFirst = [...set].sort((a, b) => (a.kimariji?.length ?? 0) - (b.kimariji?.length ?? 0));
  /** @type {Record<number, number>} */
  const passed = {};
  for (const { number } of set) {
    passed[number] = standing(saved[number]) === "known" ? STAGES.length : (saved[number]?.stage ?? 0);
  }
  /** @param {Card} card */
  const isTaught = (card) => passed[card.number] >= STAGES.length;
  const untaught = () => easiestFirst.filter((card) => !isTaught(card));

  /**
   * @param {Card[]} batch the poems to teach
   * @param {Card[]} turns a poem for each right answer that the round needs
   */
  function createRound(batch, turns) {
    const earlier = set.filter(isTaught);
    const poems = [...new Set([...batch, ...turns])];
    const length = turns.length;
    /** @type {Card | undefined} */
    let last;
    /** @type {Set<Card>} */
    const missed = new Set();

    /** A poem whose answer was just shown waits, if need be behind one that is already done. */
    function takeTurn() {
      const index = turns.findIndex((card) => card !== last);
      if (index >= 0) return turns.splice(index, 1)[0];
      return shuffled(poems, random).find((card) => card !== last) ?? turns.shift();
    }

    return {
      batch,
      poems,
      missed,
      unseen: batch.filter((card) => passed[card.number] === 0),
      shareDone: () => 1 - turns.length / length,

      /** @returns {Question | undefined} */
      nextQuestion() {
        const card = (last = turns.length > 0 ? takeTurn() : undefined);
        if (!card) return undefined;
        const choices = choicesFor(card, [batch.includes(card) ? batch : earlier, poems, set], random);
        return { card, stage: STAGES[passed[card.number]] ?? REVIEW_STAGE, choices };
      },

      /**
       * @param {Card} card
       * @param {boolean} isRight
       * @returns {number} how many stages the poem has now passed
       */
      answer(card, isRight) {
        if (!isRight) {
          missed.add(card);
          turns.splice(GAP, 0, card);
        } else if (!isTaught(card)) passed[card.number]++;
        return passed[card.number];
      },
    };
  }

  return {
    isTaught,
    isFinished: () => untaught().length === 0,

    /**
     * The next few poems, stage by stage, with an earlier poem mixed into each stage but the first.
     * @param {Progress} progress
     */
    nextRound(progress) {
      const left = untaught();
      const batch = left.slice(0, Math.ceil(left.length / Math.ceil(left.length / LARGEST_BATCH)));
      const earlier = byUrgency(shuffled(set.filter(isTaught), random), progress);
      const turns = STAGES.flatMap((_, stage) => {
        const waiting = batch.filter((card) => passed[card.number] <= stage);
        const review = stage > 0 && waiting.length > 0 ? earlier.splice(0, 1) : [];
        return shuffled([...waiting, ...review], random);
      });
      return createRound(batch, turns);
    },

    /**
     * Every poem of a finished set, once.
     * @param {Progress} progress
     */
    review: (progress) => createRound([], byUrgency(shuffled(set, random), progress)),
  };
}
