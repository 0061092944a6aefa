/** The progress that this browser keeps. */
/** @import { Memory, Progress } from "./memory.js" */
import { keysUnder, recall, remember } from "../lib/storage.js";
import { merged, ONLY_MET, withAnswer } from "./memory.js";
import { fromFile, fromSaved, isPoem, ProgressError, toSaved } from "./progress-format.js";

const KEY = "progress";

let hasAskedToPersist = false;

/** Read afresh each time, since another tab may have added to it. Throws if it cannot be read. */
function kept() {
  const saved = recall(KEY);
  if (saved !== null) return fromSaved(saved);
  // `recall` also gives nothing for text that is cut off.
  if (keysUnder(KEY).includes("")) throw new ProgressError("damaged");
  return {};
}

/**
 * What is kept, or nothing and the reason why.
 * @returns {{progress: Progress, error?: ProgressError}}
 */
export function readProgress() {
  try {
    return { progress: kept() };
  } catch (error) {
    if (error instanceof ProgressError) return { progress: {}, error };
    throw error;
  }
}

/**
 * What cannot be read is never written over.
 * @param {(string | number)[]} numbers
 * @param {(memory: Memory, number: string | number) => Memory} edit
 * @returns {boolean} whether the change is kept
 */
function change(numbers, edit) {
  const { progress, error } = readProgress();
  for (const number of numbers) progress[number] = edit(progress[number] ?? ONLY_MET, number);
  return !error && remember(KEY, toSaved(progress));
}

/**
 * A change that cost the learner some work. Firefox puts the request to persist to the user, so a mere game makes none.
 * @type {typeof change}
 */
function changeForGood(numbers, edit) {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  return change(numbers, edit);
}

/** @param {number} number a card's, which may be the Tengu's */
export function meet(number) {
  if (isPoem(number)) change([number], (memory) => memory);
}

/**
 * @param {number} number
 * @param {boolean} isRight
 * @returns {boolean} whether the answer is kept
 */
export function noteAnswer(number, isRight) {
  return changeForGood([number], (memory) => withAnswer(memory, isRight));
}

/**
 * @param {number} number
 * @param {number} stage how many stages of the lesson it has now passed
 * @returns {boolean} whether that is kept
 */
export function noteStage(number, stage) {
  return changeForGood([number], (memory) => merged(memory, { answers: [], stage }));
}

export function progressFile() {
  return new Blob([JSON.stringify(toSaved(kept()), null, 2), "\n"], { type: "application/json" });
}

/**
 * Merges a file's poems with those kept here.
 * @param {Blob} file
 * @returns {Promise<number>} how many poems the file has
 */
export async function loadProgress(file) {
  const loaded = await fromFile(file);
  const numbers = Object.keys(loaded);
  const isKept = changeForGood(numbers, (memory, number) => merged(memory, loaded[number] ?? ONLY_MET));
  if (!isKept) throw new ProgressError("unkept");
  return numbers.length;
}

export function forgetProgress() {
  remember(KEY, null);
}
