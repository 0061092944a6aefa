/** The routes that the page uses, with their types. */
/** @import { Audit, GameNow, NewGame, Replay, RuleBook, Script, WantedRules } from "./types.js" */
/** @import { CardList, Changed, CreatedGame, DescribedRules, GamePage, KeyList, StandingList } from "../client/schema.js" */
import { gamePath as game } from "../client/http.js";
import { language } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { loadXml } from "../lib/sprites.js";
import { client, isProblem } from "./client.js";

const { request, read, write } = client;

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

/** @type {(q?: string) => Promise<CardList>} */
export const getCards = (q) => request(q ? `/cards?${new URLSearchParams({ q })}` : "/cards");

/** @type {() => Promise<RuleBook>} */
export const getRuleBook = () => request("/rules");

/** @type {(rules: WantedRules) => Promise<DescribedRules>} */
export const resolveRules = (rules) => ask("/rules", { rules });

/** @type {(script: Script) => Promise<Replay>} */
export const playScript = (script) => ask("/replays", { ...script, lang: language });

/** @type {(id: string) => Promise<Replay>} */
export const replayGame = (id) => request(`${game(id)}/replay?lang=${language}`);

/** @type {(record: Blob) => Promise<Replay>} as far as it can be read, with its audit */
export const replayFile = (record) => post(`/replays?partial=true&lang=${language}`, record);

/** @type {(filter: {seed: string, player?: string}) => Promise<GamePage>} */
export const listGames = (filter) => request(`/games?${new URLSearchParams(filter)}`);

/** @type {() => Promise<KeyList>} */
export const getKeys = () => request("/keys");

/** @type {(id: string, token?: string) => Promise<GameNow>} */
export const getGame = (id, token) => read(game(id), token);

/** @type {(id: string, head?: string) => Promise<Audit>} */
export const auditGame = (id, head) => request(`${game(id)}/audit?lang=${language}${head ? `&head=${head}` : ""}`);

/** @type {(record: Blob) => Promise<Audit>} */
export const auditFile = (record) => post(`/audits?lang=${language}`, record);

/** @type {(games: string[]) => Promise<StandingList>} */
export const getStandings = (games) => ask("/standings", { games, lang: language });

// An evening keeps its own tokens, so it writes without a room.

/** @type {(settings: NewGame, token: string | null) => Promise<CreatedGame>} */
export const createGame = (settings, token) => write("/games", { ...settings, listed: false }, token);

/** @type {(id: string, token?: string, players?: Script["players"]) => Promise<CreatedGame>} */
export const rematchGame = (id, token, players) => write(`${game(id)}/rematch`, { players }, token);

/** @type {(id: string, action: "draws" | "start" | "leave" | "abandon", body: object, token?: string) => Promise<Changed>} */
export const act = (id, action, body, token) => write(`${game(id)}/${action}`, body, token);
