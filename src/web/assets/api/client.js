/** One request to the public API. Every failure is a `Problem`. */
import { randomHex } from "../lib/random.js";
import { pause } from "../lib/time.js";

const TIMEOUT_MS = 15_000;
const RETRY_DELAYS_MS = [300, 1200];
/** `Date` headers are in whole seconds, so a smaller difference between the clocks is noise. */
const CLOCK_TOLERANCE_MS = 2000;

let clockOffset = 0;

export class Problem extends Error {
  /**
   * @param {string} code the API's, or one of the page's own such as `offline`
   * @param {string} [detail]
   * @param {number} [retryAfter] in seconds
   */
  constructor(code, detail = "", retryAfter = 0) {
    super(detail || code);
    this.code = code;
    this.detail = detail;
    this.retryAfter = retryAfter;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isProblem(error, code) {
  return error instanceof Problem && error.code === code;
}

/** The time by the server's clock, which is the one that deadlines follow. */
export function serverNow() {
  return Date.now() + clockOffset;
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
  let response, reply;
  try {
    response = await fetch(`/v1${path}`, { ...init, signal: abort.signal });
    reply = await response.json();
  } catch {
    // A reply that is not JSON comes from something between here and the server.
    throw new Problem("offline");
  } finally {
    clearTimeout(timer);
  }
  if (init.cache === "no-store") setClock(response);
  if (!response.ok) throw new Problem(reply.code, reply.detail, Number(response.headers.get("Retry-After")) || 0);
  return reply;
}

/** @param {Response} fresh not from a cache, whose `Date` would be old */
function setClock(fresh) {
  const offset = Date.parse(fresh.headers.get("Date") ?? "") - Date.now();
  clockOffset = Math.abs(offset) > CLOCK_TOLERANCE_MS ? offset : 0;
}

/**
 * A request that changes something. It is repeated if the reply is lost, which its key makes safe.
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 */
export async function write(path, body, token) {
  const headers = new Headers({ "Content-Type": "application/json", "Idempotency-Key": randomHex() });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const send = () => request(path, { method: "POST", headers, body: JSON.stringify(body) });
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isProblem(error, "offline")) throw error;
      await pause(delay);
    }
  }
  return send();
}
