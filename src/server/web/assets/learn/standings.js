/** Progress in dots and in words. */
/** @import { Card } from "../api/types.js" */
/** @import { Progress } from "./memory.js" */
import { withFurigana } from "../i18n/furigana.js";
import { paragraph, t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { daysUntilDue, standing, wasRightToday } from "./memory.js";
import { progressFile, readProgress } from "./progress.js";

/** Safari erases a site's storage after this many days without a visit. */
const LONG_REST_DAYS = 7;

/** @param {ReturnType<typeof standing>} state */
export const dot = (state) => h("span", { class: "dot", "data-standing": state, "aria-hidden": "true" });

/** @type {(poems: Card[], progress: Progress) => HTMLElement[]} */
export const dots = (poems, progress) => poems.map((card) => dot(standing(progress[card.number])));

/**
 * @param {Card[]} poems
 * @param {Progress} progress
 */
export function tally(poems, progress) {
  const met = poems.map((card) => standing(progress[card.number])).filter((state) => state !== "new");
  const [learnt, known] = ["learnt", "known"].map((wanted) => met.filter((state) => state === wanted).length);
  return t("progress.tally", { met: met.length, learnt, known });
}

/** @param {Progress} progress */
export function todaysWork(progress) {
  const done = Object.values(progress).filter(wasRightToday);
  const advice = done.some((memory) => standing(memory) === "learnt") ? [t("progress.tomorrow")] : [];
  const words = paragraph([t("progress.today", { count: done.length }), ...advice]);
  return done.length > 0 && h("p", { class: "todays-work readable" }, withFurigana(words));
}

export function saveProgress() {
  h("a", { href: URL.createObjectURL(progressFile()), download: "mekuri-progress.json" }).click();
}

/**
 * What ends a quiz or a round: today's work, and the offer of a file if one of its poems now rests for long.
 * @param {Card[]} poems
 * @param {boolean} isKept whether the browser kept every answer
 */
export function closingWords(poems, isKept) {
  if (!isKept) return [h("p", { class: "problem" }, t("progress.error.unkept"))];
  const { progress } = readProgress();
  const memories = poems.flatMap((card) => progress[card.number] ?? []);
  const restsLong = memories.some((memory) => daysUntilDue(memory) >= LONG_REST_DAYS);
  return [
    todaysWork(progress),
    restsLong && h("p", { class: "note stack" }, t("progress.longRest"), button(t("progress.save"), saveProgress)),
  ];
}
