/** The routes that the page uses, with their types. */
/** @import { Audit, Card, Description, GameEvent, GameNow, Join, NewGame, Replay, RuleBook, Rules, Script, SignedRecord, Standing, WantedRules } from "./types.js" */
import { language } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { loadXml } from "../lib/sprites.js";
import { bearing, isProblem, request, write } from "./client.js";

/** @typedef {Promise<{game: GameNow}>} Written */
/** @typedef {Promise<{game: GameNow, token: string}>} Admitted */
/** @typedef {{wait: number, timeout: number, signal: AbortSignal}} Poll `wait` is in seconds, `timeout` in milliseconds. */

/** @param {string} id */
const game = (id) => `/games/${encodeURIComponent(id)}`;

/**
 * Without this header, a server behind a proxy could not tell the page's POST from another site's form.
 * @param {string} path
 * @param {BodyInit} body
 */
const post = (path, body) => request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });

/**
 * @param {string} path
 * @param {object} question
 */
const ask = (path, question) => post(path, JSON.stringify(question));

/**
 * Reads what may have changed. An unlisted game tells of its rematch only to the bearer of one of its tokens.
 * @param {string} path
 * @param {string | undefined} token
 * @param {Poll} [poll]
 */
const look = (path, token, poll) =>
  request(path, { headers: bearing(token), signal: poll?.signal, cache: "no-store" }, poll?.timeout);

/**
 * Has the server find a game's id in a link or a message. A link's fragment may hold a token, and is never sent.
 * @param {string} pasted
 * @returns {Promise<string>}
 */
export async function findGame(pasted) {
  // Proxies decode or refuse an encoded slash, and the server reads a full-width one as the same.
  const text = pasted.replace(/(?<=\S)([#＃]|%23)\S*/g, "").replaceAll("/", "／");
  try {
    return (await request(game(text))).id;
  } catch (error) {
    // A damaged game cannot be read, but still has an audit.
    if (isProblem(error, "internal")) return text;
    throw error;
  }
}

/** @type {(id: string, lang: string) => string} */
export const transcriptUrl = (id, lang) => served(`/v1${game(id)}/transcript?lang=${lang}`);

/** @type {(text: string) => string} */
export const qrUrl = (text) => served(`/v1/qr?text=${encodeURIComponent(text)}`);

/** @type {(secret: string) => Promise<Element>} */
export const drawQr = (text) => loadXml(served("/v1/qr"), { text });

/** @type {(q?: string) => Promise<{cards: Card[]}>} */
export const getCards = (q) => request(q ? `/cards?${new URLSearchParams({ q })}` : "/cards");

/** @type {() => Promise<RuleBook>} */
export const getRuleBook = () => request("/rules");

/** @type {(rules: WantedRules) => Promise<{rules: Rules, description: Description}>} */
export const resolveRules = (rules) => ask("/rules", { rules });

/** @type {(script: Script) => Promise<Replay>} */
export const playScript = (script) => ask("/replays", { ...script, lang: language });

/** @type {(id: string) => Promise<Replay>} */
export const replayGame = (id) => request(`${game(id)}/replay?lang=${language}`);

/** @type {(record: Blob) => Promise<Replay>} as far as it can be read, with its audit */
export const replayFile = (record) => post(`/replays?partial=true&lang=${language}`, record);

/** @type {(filter: {seed: string, player?: string}) => Promise<{games: GameNow[]}>} */
export const listGames = (filter) => request(`/games?${new URLSearchParams(filter)}`);

/** @type {() => Promise<{keys: {key: string}[]}>} */
export const getKeys = () => request("/keys");

/** @type {(id: string, token?: string) => Promise<GameNow>} */
export const getGame = (id, token) => look(game(id), token);

/** @type {(id: string) => Promise<SignedRecord>} */
export const getRecord = (id) => request(`${game(id)}/record`, { cache: "no-store" });

/** @type {(id: string, head?: string) => Promise<Audit>} */
export const auditGame = (id, head) => request(`${game(id)}/audit?lang=${language}${head ? `&head=${head}` : ""}`);

/** @type {(record: Blob) => Promise<Audit>} */
export const auditFile = (record) => post(`/audits?lang=${language}`, record);

/** @type {(id: string, token: string | undefined, after: number, poll?: Poll) => Promise<{events: GameEvent[], game: GameNow}>} */
export const getEvents = (id, token, after, poll) =>
  look(`${game(id)}/events?after=${after}&steps=true&lang=${language}&wait=${poll?.wait ?? 0}`, token, poll);

/** @type {(id: string, token: string | undefined, poll: Poll) => Promise<{rematch: string | null}>} */
export const getRematch = (id, token, poll) => look(`${game(id)}/rematch?wait=${poll.wait}`, token, poll);

/** @type {(games: string[]) => Promise<{standings: Standing[], skipped: {game: string}[], chosen: string[]}>} */
export const getStandings = (games) => ask("/standings", { games, lang: language });

/** @type {(settings: NewGame, token: string | null) => Admitted} */
export const createGame = (settings, token) => write("/games", { ...settings, listed: false }, token);

/** @type {(id: string, token?: string, players?: Script["players"]) => Admitted} */
export const rematchGame = (id, token, players) => write(`${game(id)}/rematch`, { players }, token);

/** @type {(id: string, join: Join, token: string | undefined, key: string) => Promise<{seat: number} & Awaited<Admitted>>} */
export const joinGame = (id, join, token, key) => write(`${game(id)}/join`, join, token, key);

/** @type {(id: string, action: "draws" | "start" | "leave" | "abandon", body: object, token?: string) => Written} */
export const act = (id, action, body, token) => write(`${game(id)}/${action}`, body, token);

/**
 * Whether a token is good for a game. A draw is checked for its token first, and this one can never be made.
 * @param {string} id
 * @param {string} token
 */
export async function isHonoured(id, token) {
  const refusal = await act(id, "draws", { expected_version: 1 }, token).catch((error) => error);
  if (["version_conflict", "not_started", "game_over", "game_interrupted"].some((code) => isProblem(refusal, code)))
    return true;
  if (isProblem(refusal, "unauthorized")) return false;
  throw refusal;
}
