/** The routes that the page uses, with their types. */
/** @import { Audit, Card, Description, GameEvent, GameNow, NewGame, Replay, RuleBook, Rules, Script, WantedRules } from "./types.js" */
import { language } from "../i18n/language.js";
import { request, write } from "./client.js";

const LONG_POLL_SECONDS = 20;
/** A poll that outlasts its wait by this much is on a connection that died without a word. */
const LONG_POLL_GRACE_SECONDS = 8;

/** @typedef {Promise<{events: GameEvent[]}>} Events */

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

/** @type {(id: string) => string} */
export const recordUrl = (id) => `/v1${game(id)}/record`;

/** @type {(id: string, lang: string) => string} */
export const transcriptUrl = (id, lang) => `/v1${game(id)}/transcript?lang=${lang}`;

/** @type {(text: string) => string} */
export const qrUrl = (text) => `/v1/qr?text=${encodeURIComponent(text)}`;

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

/** @type {(seed: string) => Promise<{games: GameNow[]}>} */
export const gamesWithSeed = (seed) => request(`/games?${new URLSearchParams({ seed })}`);

/** @type {(id: string) => Promise<GameNow>} */
export const getGame = (id) => request(game(id), { cache: "no-store" });

/** @type {(id: string) => Events} */
export const getRecord = (id) => request(`${game(id)}/record`, { cache: "no-store" });

/** @type {(id: string, head?: string) => Promise<Audit>} */
export const auditGame = (id, head) => request(`${game(id)}/audit?lang=${language}${head ? `&head=${head}` : ""}`);

/** @type {(record: Blob) => Promise<Audit>} */
export const auditFile = (record) => post(`/audits?lang=${language}`, record);

/** @type {(id: string, after: number, wait: boolean, signal: AbortSignal) => Events} */
export const getEvents = (id, after, wait, signal) =>
  request(
    `${game(id)}/events?after=${after}${wait ? `&wait=${LONG_POLL_SECONDS}` : ""}`,
    { signal, cache: "no-store" },
    (LONG_POLL_SECONDS + LONG_POLL_GRACE_SECONDS) * 1000,
  );

/** @type {(settings: NewGame, token: string | null) => Promise<{game: {id: string}, token: string}>} */
export const createGame = (settings, token) => write("/games", { ...settings, listed: false }, token);

/** @type {(id: string, guest: {name: string, entropy?: string}) => Promise<{seat: number, token: string, game: {version: number}}>} */
export const joinGame = (id, guest) => write(`${game(id)}/join`, guest);

/** @type {(id: string, action: "draws" | "start" | "leave" | "abandon", body: object, token?: string) => Events} */
export const act = (id, action, body, token) => write(`${game(id)}/${action}`, body, token);
