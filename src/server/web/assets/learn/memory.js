/** What is remembered of one poem, and when it should be asked again. */

/**
 * @typedef {object} Answer
 * @property {number} streak right answers since the last miss, each given when the poem was due; 0 for a miss
 * @property {string} answered
 */
/**
 * @typedef {object} Memory
 * @property {Answer[]} answers oldest first: the last miss, and right answers since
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

/**
 * A right answer that another browser noted adds to the streak if the poem was due then, as it would have here.
 * @param {Memory} memory
 */
export function streakOf({ answers }) {
  let counted = { streak: 0, answered: "" };
  for (const answer of answers) {
    const wasDue = counted.streak > 0 && restLeft(counted, timeOf(answer)) === 0;
    const streak = Math.max(answer.streak, wasDue ? counted.streak + 1 : 0);
    if (streak > counted.streak) counted = { ...answer, streak };
  }
  return counted.streak;
}

/**
 * Two memories as one. It keeps the last miss, and every right answer since that no later one on the same day has
 * matched. So the order of merging never matters.
 * @param {Memory} one
 * @param {Memory} other
 * @returns {Memory}
 */
export function merged(one, other) {
  const newestFirst = [...one.answers, ...other.answers].sort((a, b) => timeOf(b) - timeOf(a) || b.streak - a.streak);
  /** @type {Answer[]} */
  const answers = [];
  for (const answer of newestFirst) {
    const sameDay = answers.filter((later) => dayOf(timeOf(later)) === dayOf(timeOf(answer)));
    if (answer.streak === 0 || sameDay.every((later) => later.streak < answer.streak)) answers.unshift(answer);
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
 * In days by the calendar, so that what is learnt in the afternoon is due in the next morning's lesson.
 * @param {Answer} last a right one
 * @param {number} now
 */
function restLeft(last, now) {
  const rested = dayOf(now) - dayOf(timeOf(last));
  // An answer from the future was noted by a wrong clock, and would otherwise rest until then.
  if (rested < 0) return 0;
  const left = REST_DAYS[Math.min(last.streak, REST_DAYS.length - 1)] - rested;
  return Math.max(left, now - timeOf(last) < SHORTEST_REST_MS ? 1 : 0);
}

/** @param {Memory} memory */
export function daysUntilDue(memory, now = Date.now()) {
  const [last, streak] = [memory.answers.at(-1), streakOf(memory)];
  return last && streak > 0 ? restLeft({ ...last, streak }, now) : 0;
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
export function wasRightToday(memory) {
  const last = memory?.answers.at(-1);
  return last !== undefined && last.streak > 0 && dayOf(timeOf(last)) === dayOf(Date.now());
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
