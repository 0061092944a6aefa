/** One request to the public API. Every failure is a `Problem`. */
import { served } from "../lib/addresses.js";
import { randomHex } from "../lib/random.js";
import { pause } from "../lib/time.js";
import { setClock } from "./clock.js";

const TIMEOUT_MS = 15_000;
/** A write is safe to repeat, so its first tries give up early on a connection that may be dead. */
const EARLY_TRIES = [
  { timeout: 2500, rest: 300 },
  { timeout: 5000, rest: 1200 },
];

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const TRANSIENT = ["offline", "store_unavailable", "internal", "overloaded", "rate_limited"];

export class Problem extends Error {
  /**
   * @param {string} code the API's, or one of the page's own such as `offline`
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
 */
export async function persist(ask, onTrouble) {
  for (let failures = 0; ; failures++) {
    try {
      return await ask();
    } catch (error) {
      if (!isTransient(error)) throw error;
      onTrouble?.(error);
      await backOff(failures, error.retryAfter);
    }
  }
}

/**
 * @param {string | null} [token]
 * @returns {Record<string, string>}
 */
export const bearing = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/**
 * Whether a proxy missed its password, because our token took its place in the `Authorization` header.
 * @param {Response} response
 * @param {RequestInit} init
 */
function wantsPassword(response, init) {
  const asksForPassword = response.status === 401 && /^basic/i.test(response.headers.get("WWW-Authenticate") ?? "");
  return asksForPassword && new Headers(init.headers).has("Authorization");
}

/**
 * @param {string} path under `/v1`
 * @param {RequestInit} [init]
 * @param {number} [timeout] in milliseconds
 * @returns {Promise<any>}
 */
export async function request(path, init = {}, timeout = TIMEOUT_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  init.signal?.addEventListener("abort", () => abort.abort());
  const sent = performance.now();
  let response, reply;
  try {
    response = await fetch(served(`/v1${path}`), { ...init, signal: abort.signal });
    reply = await response.json();
  } catch {
    // A reply that is not JSON comes from something between here and the server.
    throw new Problem(response && wantsPassword(response, init) ? "proxy_password" : "offline");
  } finally {
    clearTimeout(timer);
  }
  if (init.cache === "no-store") setClock(response, sent);
  if (!response.ok)
    throw new Problem(reply.code, reply.detail, Number(response.headers.get("Retry-After")) || 0, reply.pointer);
  return reply;
}

/**
 * A request that changes something. It is repeated if the reply is lost, which its key makes safe.
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 * @param {string} [key] for a caller that may itself ask again
 */
export async function write(path, body, token, key = randomHex()) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, ...bearing(token) };
  const init = { method: "POST", headers, body: JSON.stringify(body) };
  for (const { timeout, rest } of EARLY_TRIES) {
    try {
      return await request(path, init, timeout);
    } catch (error) {
      if (!isProblem(error, "offline")) throw error;
      await pause(rest);
    }
  }
  return request(path, init);
}
