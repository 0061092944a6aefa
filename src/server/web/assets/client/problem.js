/** What can go wrong, and asking again. */
import { pause } from "./time.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const TRANSIENT = ["offline", "store_unavailable", "internal", "overloaded", "rate_limited"];

export class Problem extends Error {
  /**
   * @param {string} code the API's, or one of the client's own such as `offline`
   * @param {string} [detail]
   * @param {number} [retryAfter] in seconds
   * @param {string} [pointer] to the member at fault
   */
  constructor(code, detail = "", retryAfter = 0, pointer = "") {
    super(detail || code);
    this.code = code;
    this.detail = detail;
    this.retryAfter = retryAfter;
    this.pointer = pointer;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isProblem(error, code) {
  return error instanceof Problem && error.code === code;
}

/**
 * Whether the same request might succeed later. If it was a write, it may have landed all the same.
 * @param {unknown} error
 * @returns {error is Problem}
 */
export function isTransient(error) {
  return error instanceof Problem && TRANSIENT.includes(error.code);
}

/**
 * Waits before asking again, for longer after each failure.
 * @param {number} failures before this one
 * @param {number} [retryAfter] the seconds that the server asked for
 * @param {AbortSignal} [signal]
 */
export function backOff(failures, retryAfter = 0, signal) {
  return pause(Math.max(Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS), retryAfter * 1000), signal);
}

/**
 * Asks until there is an answer, or a refusal that asking again would not change.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {(trouble: Problem) => void} [onTrouble]
 * @param {AbortSignal} [signal] gives up, with the last failure
 */
export async function persist(ask, onTrouble, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      if (!isTransient(error) || signal?.aborted) throw error;
      onTrouble?.(error);
      await backOff(failures, error.retryAfter, signal);
    }
  }
}

/**
 * @template T
 * @param {string} code
 * @param {Promise<T>} asking
 * @returns {Promise<T | undefined>} nothing if it is refused with that code
 */
export function unless(code, asking) {
  return asking.catch((error) => (isProblem(error, code) ? undefined : Promise.reject(error)));
}
