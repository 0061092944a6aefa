/** Progress as the browser and a file keep it. */
/** @import { Progress } from "./memory.js" */
import { merged, ONLY_MET } from "./memory.js";

const FAMILY = "mekuri-progress/";
const FORMAT = `${FAMILY}2`;
const LARGEST_FILE_BYTES = 200_000;

export class ProgressError extends Error {
  /** @param {"foreign" | "newer" | "damaged" | "unkept"} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/**
 * For each format, how to bring a poem's entry to the present shape.
 * @type {Map<unknown, (entry: any) => any>}
 */
const UPGRADES = new Map([
  [
    `${FAMILY}1`,
    (entry) => (entry?.streak === 0 && entry.answered === null ? ONLY_MET : { answers: [entry], stage: 0 }),
  ],
  [FORMAT, (entry) => entry],
]);

/** @param {string | number} number */
export const isPoem = (number) => /^([1-9]\d?|100)$/.test(String(number));

/** @param {any} count */
const isCount = (count) => Number.isInteger(count) && count >= 0;

/** @param {any} answer */
const isAnswer = (answer) =>
  isCount(answer?.streak) && typeof answer.answered === "string" && Date.parse(answer.answered) > 0;

/** @param {any} memory */
const isMemory = (memory) => isCount(memory?.stage) && Array.isArray(memory.answers) && memory.answers.every(isAnswer);

/** @param {Progress} poems */
export const toSaved = (poems) => ({ format: FORMAT, poems });

/**
 * @param {any} saved
 * @returns {Progress}
 */
export function fromSaved(saved) {
  const upgrade = UPGRADES.get(saved?.format);
  if (!upgrade) throw new ProgressError(String(saved?.format).startsWith(FAMILY) ? "newer" : "foreign");
  if (!(saved.poems instanceof Object) || Array.isArray(saved.poems)) throw new ProgressError("damaged");
  /** @type {Progress} */
  const progress = {};
  for (const [number, entry] of Object.entries(saved.poems)) {
    const memory = upgrade(entry);
    if (!isPoem(number) || !isMemory(memory)) throw new ProgressError("damaged");
    // Merging puts the answers in order.
    progress[number] = merged(memory, ONLY_MET);
  }
  return progress;
}

/** @param {Blob} file */
export async function fromFile(file) {
  if (file.size > LARGEST_FILE_BYTES) throw new ProgressError("foreign");
  const saved = await new Response(file).json().catch(async () => {
    throw new ProgressError((await file.text()).includes(FAMILY) ? "damaged" : "foreign");
  });
  return fromSaved(saved);
}
