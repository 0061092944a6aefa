/** What is remembered of one poem, and when it should be asked again. */

/**
 * @typedef {object} Answer
 * @property {number} streak right answers since the last miss, each given when the poem was due; 0 for a miss
 * @property {string} answered
 */
/**
 * @typedef {object} Memory
 * @property {Answer[]} answers oldest first: the last miss, and the right answers that no later one has matched
 * @property {number} stage how many stages of the lesson the poem has passed
 */
/** @typedef {Record<string, Memory | undefined>} Progress by poem number */

/** @type {Memory} */
export const ONLY_MET = { answers: [], stage: 0 };
export const STANDINGS = /** @type {const} */ (["new", "met", "missed", "learnt", "known"]);

/** How long a poem rests, by its streak. */
const REST_DAYS = [0, 1, 3, 7, 21, 60];
/** One right answer in four is luck. */
const KNOWN_STREAK = 2;
const HOUR_MS = 60 * 60 * 1000;
/** An evening that runs past midnight is still one day. */
const DAY_BEGINS_HOUR = 4;
const SHORTEST_REST_MS = 8 * HOUR_MS;

/** @param {Answer} answer */
const timeOf = ({ answered }) => Date.parse(answered);

/** @param {Memory} memory */
export const streakOf = ({ answers }) => Math.max(0, ...answers.map(({ streak }) => streak));

/**
 * Two memories as one. Only a later miss ends a streak. A short streak is kept beside an older and longer one, since a
 * third file may hold a miss that falls between them. So the order of merging never matters.
 * @param {Memory} one
 * @param {Memory} other
 * @returns {Memory}
 */
export function merged(one, other) {
  const newestFirst = [...one.answers, ...other.answers].sort((a, b) => timeOf(b) - timeOf(a) || b.streak - a.streak);
  /** @type {Answer[]} */
  const answers = [];
  for (const answer of newestFirst) {
    if (answer.streak === 0 || answer.streak > (answers[0]?.streak ?? 0)) answers.unshift(answer);
    if (answer.streak === 0) break;
  }
  return { answers, stage: Math.max(one.stage, other.stage) };
}

/**
 * A right answer counts only when the poem is due, so that knowing it takes more than one day.
 * @param {Memory} memory
 * @param {boolean} isRight
 * @returns {Memory}
 */
export function withAnswer(memory, isRight, now = Date.now()) {
  const answered = new Date(now).toISOString();
  if (!isRight) return { ...memory, answers: [{ streak: 0, answered }] };
  if (!isDue(memory, now)) return memory;
  const lastMiss = memory.answers.filter((answer) => answer.streak === 0 && timeOf(answer) <= now);
  return { ...memory, answers: [...lastMiss, { streak: streakOf(memory) + 1, answered }] };
}

/** @param {number} time */
function dayOf(time) {
  const date = new Date(time);
  const day = date.getDate() - (date.getHours() < DAY_BEGINS_HOUR ? 1 : 0);
  return Date.UTC(date.getFullYear(), date.getMonth(), day) / (24 * HOUR_MS);
}

/**
 * Counted by the calendar, so that what is learnt in the afternoon is due in the next morning's lesson.
 * @param {Memory} memory
 */
export function daysUntilDue(memory, now = Date.now()) {
  const [last, streak] = [memory.answers.at(-1), streakOf(memory)];
  if (!last || streak === 0) return 0;
  const rested = dayOf(now) - dayOf(timeOf(last));
  // An answer from the future was noted by a wrong clock, and would otherwise rest until then.
  if (rested < 0) return 0;
  const left = REST_DAYS[Math.min(streak, REST_DAYS.length - 1)] - rested;
  return Math.max(left, now - timeOf(last) < SHORTEST_REST_MS ? 1 : 0);
}

/** @param {Memory | undefined} memory */
export function isDue(memory, now = Date.now()) {
  return memory !== undefined && daysUntilDue(memory, now) === 0;
}

/** @param {Memory | undefined} memory */
export function standing(memory) {
  if (!memory) return "new";
  if (memory.answers.length === 0) return "met";
  const streak = streakOf(memory);
  if (streak === 0) return "missed";
  return streak < KNOWN_STREAK ? "learnt" : "known";
}

/** @param {Memory | undefined} memory */
export function isLearntToday(memory) {
  return standing(memory) === "learnt" && !isDue(memory);
}

/**
 * Missed poems first, then those due again, then those never asked, then the rest as they fall due.
 * @template {{number: number}} Poem
 * @param {Poem[]} poems equals keep this order
 * @param {Progress} progress
 */
export function byUrgency(poems, progress) {
  /** @param {Poem} poem */
  const turn = ({ number }) => {
    const memory = progress[number];
    if (!memory?.answers.length) return 0;
    if (standing(memory) === "missed") return -2;
    return isDue(memory) ? -1 : daysUntilDue(memory);
  };
  return [...poems].sort((a, b) => turn(a) - turn(b));
}
