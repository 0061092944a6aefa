/** Requests to the API. Every failure is a `Problem`. */
import { createClock } from "./clock.js";
import { isProblem, Problem } from "./problem.js";
import { randomHex } from "./random.js";
import { pause } from "./time.js";

/** @typedef {ReturnType<typeof createHttp>} Http */
/** @typedef {{timeout: number, signal: AbortSignal}} Poll `timeout` is in milliseconds. */

const TIMEOUT_MS = 15_000;
/** A write is safe to repeat, so its first tries give up early on a connection that may be dead. */
const EARLY_TRIES = [
  { timeout: 2500, rest: 300 },
  { timeout: 5000, rest: 1200 },
];

/** @param {string} id */
export const gamePath = (id) => `/games/${encodeURIComponent(id)}`;

/**
 * @param {string | null} [token]
 * @returns {Record<string, string>}
 */
const bearing = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/**
 * Whether the server itself has answered with something other than JSON, such as a transcript.
 * @param {Response} response
 */
function isOurText({ ok, headers }) {
  return ok && headers.has("Mekuri-Time") && !headers.get("Content-Type")?.includes("json");
}

/**
 * Why a reply was not JSON, and so came from something between here and the server.
 * @param {Response | undefined} response
 * @param {RequestInit} init
 */
function unanswered(response, init) {
  const asksForPassword = response?.status === 401 && /^basic/i.test(response.headers.get("WWW-Authenticate") ?? "");
  if (asksForPassword && new Headers(init.headers).has("Authorization"))
    return new Problem("proxy_password", "a proxy asks for a password, and the game's token takes its place");
  return new Problem("offline", "the server cannot be reached");
}

/** @param {string} server its address, with no slash at the end */
export function createHttp(server) {
  const clock = createClock();

  /**
   * @param {string} path under `/v1`
   * @param {RequestInit} [init]
   * @param {number} [timeout] in milliseconds
   * @returns {Promise<any>}
   */
  async function request(path, init = {}, timeout = TIMEOUT_MS) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), timeout);
    init.signal?.addEventListener("abort", () => abort.abort());
    const sent = performance.now();
    let response, reply;
    try {
      response = await fetch(`${server}/v1${path}`, { ...init, signal: abort.signal });
      reply = await (isOurText(response) ? response.text() : response.json());
    } catch {
      throw unanswered(response, init);
    } finally {
      clearTimeout(timer);
    }
    if (init.cache === "no-store") clock.set(response, sent);
    if (!response.ok)
      throw new Problem(reply.code, reply.detail, Number(response.headers.get("Retry-After")) || 0, reply.pointer);
    return reply;
  }

  /**
   * Reads what may have changed.
   * @param {string} path
   * @param {string} [token]
   * @param {Poll} [poll]
   */
  function read(path, token, poll) {
    return request(path, { headers: bearing(token), signal: poll?.signal, cache: "no-store" }, poll?.timeout);
  }

  /**
   * A request that changes something. It is repeated if the reply is lost, which its key makes safe.
   * @param {string} path
   * @param {object} body
   * @param {string | null} [token]
   * @param {string} [key] for a caller that may itself ask again
   */
  async function write(path, body, token, key = randomHex()) {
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

  return { request, read, write, now: clock.now };
}
