/** Which poems this browser has met, and when each should be asked again. */
import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Memory
 * @property {number} streak right answers since the last miss, each given when the poem was due
 * @property {string | null} answered when the streak was last set; `null` for a poem that was only met
 */
/** @typedef {Record<string, Memory | undefined>} Progress by poem number */

const KEY = "progress";
const FAMILY = "mekuri-progress/";
const FORMAT = `${FAMILY}1`;
const LARGEST_FILE_BYTES = 100_000;
/** How long a poem rests, by its streak. */
const REST_DAYS = [0, 1, 3, 7, 21, 60];
/** One right answer in four is luck. */
const KNOWN_STREAK = 2;
const DAY_MS = 24 * 60 * 60 * 1000;

export class ProgressError extends Error {
  /** @param {"foreign" | "newer" | "damaged" | "unkept"} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/** @param {string | number} number */
const isPoem = (number) => /^([1-9]\d?|100)$/.test(String(number));

/** @param {any} memory */
const isMemory = (memory) =>
  Number.isInteger(memory?.streak) &&
  memory.streak >= 0 &&
  (typeof memory.answered === "string" ? Date.parse(memory.answered) > 0 : memory.answered === null);

/**
 * @param {any} saved
 * @returns {Progress}
 */
function checked(saved) {
  if (saved?.format !== FORMAT) throw new ProgressError(String(saved?.format).startsWith(FAMILY) ? "newer" : "foreign");
  const { poems } = saved;
  const isSound = poems instanceof Object && Object.keys(poems).every((key) => isPoem(key) && isMemory(poems[key]));
  if (!isSound || Array.isArray(poems)) throw new ProgressError("damaged");
  return poems;
}

/** Read afresh each time, since another tab may have added to it. Throws if it cannot be read. */
function kept() {
  return checked(recall(KEY) ?? { format: FORMAT, poems: {} });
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
 * @param {(progress: Progress) => void} edit
 * @returns {boolean} whether the change is kept
 */
function change(edit) {
  const { progress, error } = readProgress();
  edit(progress);
  return !error && remember(KEY, { format: FORMAT, poems: progress });
}

/** @param {number} number a card's, which may be the Tengu's */
export function meet(number) {
  if (isPoem(number)) change((progress) => (progress[number] ??= { streak: 0, answered: null }));
}

/**
 * A right answer counts only when the poem is due, so that knowing it takes more than one day.
 * @param {number} number
 * @param {boolean} isRight
 * @returns {boolean} whether the answer is kept
 */
export function noteAnswer(number, isRight) {
  return change((progress) => {
    const memory = progress[number];
    if (isRight && memory && !isDue(memory)) return;
    progress[number] = { streak: isRight ? (memory?.streak ?? 0) + 1 : 0, answered: new Date().toISOString() };
  });
}

/**
 * Counted by the calendar, so that what is learnt in the afternoon is due in the next morning's lesson.
 * @param {Memory} memory
 */
function daysUntilDue({ streak, answered }) {
  if (answered === null) return 0;
  const midnight = (/** @type {Date} */ date) => date.setHours(0, 0, 0, 0);
  const rested = Math.round((midnight(new Date()) - midnight(new Date(answered))) / DAY_MS);
  // An answer from the future was noted by a wrong clock, and would otherwise rest until then.
  return rested < 0 ? 0 : REST_DAYS[Math.min(streak, REST_DAYS.length - 1)] - rested;
}

/** @param {Memory | undefined} memory */
export function isDue(memory) {
  return memory !== undefined && daysUntilDue(memory) <= 0;
}

/** @param {Memory | undefined} memory */
export function standing(memory) {
  if (!memory) return "new";
  if (memory.streak === 0) return "met";
  return memory.streak < KNOWN_STREAK ? "learning" : "known";
}

/**
 * Missed poems first, then those due again, then those never asked, then the rest as they fall due.
 * @param {number[]} numbers equals keep this order
 * @param {Progress} progress
 */
export function byUrgency(numbers, progress) {
  /** @param {Memory | undefined} memory */
  const turn = (memory) => {
    if (!memory?.answered) return 0;
    if (memory.streak === 0) return -2;
    return isDue(memory) ? -1 : daysUntilDue(memory);
  };
  return [...numbers].sort((a, b) => turn(progress[a]) - turn(progress[b]));
}

export function progressFile() {
  return new Blob([JSON.stringify({ format: FORMAT, poems: kept() }, null, 2), "\n"], { type: "application/json" });
}

/**
 * Adds a file's poems. Where both have a poem, the later answer stands.
 * @param {Blob} file
 * @returns {Promise<number>} how many poems the file has
 */
export async function loadProgress(file) {
  if (file.size > LARGEST_FILE_BYTES) throw new ProgressError("foreign");
  const saved = await new Response(file).json().catch(async () => {
    throw new ProgressError((await file.text()).includes(FAMILY) ? "damaged" : "foreign");
  });
  const memories = /** @type {[string, Memory][]} */ (Object.entries(checked(saved)));
  const time = (/** @type {Memory} */ { answered }) => (answered ? Date.parse(answered) : 0);
  const isKept = change((progress) => {
    for (const [number, { streak, answered }] of memories) {
      const own = progress[number];
      if (!own || time({ streak, answered }) > time(own)) progress[number] = { streak, answered };
    }
  });
  if (!isKept) throw new ProgressError("unkept");
  return memories.length;
}

export function forgetProgress() {
  remember(KEY, null);
}
