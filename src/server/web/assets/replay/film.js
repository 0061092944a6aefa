/** A game as a row of scenes, from the server's replay of a stored game, a record file or a script. */
/** @import { Audit, GameNow, Replay, Result, Seat } from "../api/types.js" */
/** @import { Evidence } from "../game/evidence.js" */
/** @import { Scene } from "../table/scene.js" */
import { client, isProblem } from "../api/client.js";
import {
  auditFile,
  auditGame,
  findGame,
  getKeys,
  listGames,
  playScript,
  replayFile,
  replayGame,
} from "../api/routes.js";
import { gatherEvidence } from "../game/evidence.js";
import { t } from "../i18n/language.js";
import { describeRules } from "../setup/rule-sets.js";
import { scenesOf } from "../table/scene.js";
import { scriptFrom, scriptQuery } from "./address.js";

/**
 * @typedef {object} Reel
 * @property {Scene[]} scenes the table after 0, 1, 2… draws
 * @property {{title: string, sentences: string[]}} rules
 * @property {Result | null} result
 */

/**
 * @typedef {object} Film
 * @property {string} title
 * @property {Reel | null} reel `null` if there is no table to show
 * @property {URLSearchParams | null} query what leads to the same draws, if anything does
 * @property {Audit} [audit] a script has none
 * @property {boolean} [isForeign] a file shows two histories, which another key than this server's signed
 * @property {Evidence} [evidence] only for a stored game that this browser has receipts of
 * @property {string[]} [notes] what the viewer should know before believing it
 * @property {GameNow[]} [sameSeed] stored games that a script might be mistaken for
 */

/**
 * Who sat where after 0, 1, 2… draws. Seats change hands, and each is named for whoever draws from it next.
 * @param {Replay} replay
 * @returns {Seat[][]}
 */
function seatings({ script, steps }) {
  /** @type {(seat: number, step?: Replay["steps"][number]) => Seat} */
  const occupant = (seat, step) => ({
    name: step?.name ?? script.players[seat],
    role: step?.by === "doll" ? "doll" : "player",
  });
  const backwards = [...steps].reverse();
  const last = script.players.map((name, seat) => ({
    ...occupant(
      seat,
      backwards.find((step) => step.seat === seat),
    ),
    name,
  }));
  /** @type {Seat[][]} */
  const all = [last];
  for (const step of backwards)
    all.unshift(all[0].map((old, seat) => (seat === step.seat ? occupant(seat, step) : old)));
  return all;
}

/**
 * @param {Replay} replay
 * @returns {Promise<Reel | null>}
 */
async function reelOf(replay) {
  const { script, steps, table, result } = replay;
  if (!table) return null;
  const { rules, ...described } = await describeRules(script.rules);
  const seats = seatings(replay);
  const scenes = scenesOf(rules, seats[0], { steps, table }).map((scene, moment) => ({
    ...scene,
    seats: seats[moment],
  }));
  return { scenes, rules: described, result };
}

/**
 * A script or a file needs no store, so it opens even while the store is down.
 * @param {Replay["script"]} script
 */
async function storedGames({ seed, players }) {
  if (seed === null) return [];
  try {
    // An unlisted game with a chosen seed is found only with a name. Any other must be found whatever names were typed.
    const pages = await Promise.all([listGames({ seed, player: players[0] }), listGames({ seed })]);
    return [...new Map(pages.flatMap(({ games }) => games).map((game) => [game.id, game])).values()];
  } catch (error) {
    if (isProblem(error, "store_unavailable")) return [];
    throw error;
  }
}

/**
 * @param {string} id
 * @returns {Promise<Film>}
 */
async function filmOfGame(id) {
  const audit = await auditGame(id);
  // A damaged log may have no replay, and then its verdict is all there is to show.
  const replay = await replayGame(id).catch((error) => (audit.fault ? null : Promise.reject(error)));
  return {
    title: t("replay.ofGame", { id }),
    reel: replay && (await reelOf(replay)),
    query: new URLSearchParams({ game: id }),
    audit,
    evidence: client.receipts.of(id).length > 0 ? await gatherEvidence(id) : undefined,
    notes: replay?.notes,
  };
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Film>}
 */
async function filmOfScript(query) {
  const replay = await playScript(scriptFrom(query));
  const { seed } = replay.script;
  const [reel, sameSeed] = await Promise.all([reelOf(replay), storedGames(replay.script)]);
  const hadChoice = reel !== null && reel.scenes[0].decks.length > 1;
  const madeUp = hadChoice && replay.default_draws > 0 ? [t("replay.madeUp")] : [];
  const byLot = replay.script.first === null ? [t("replay.byLot")] : [];
  const notes = [...madeUp, ...byLot, ...(replay.notes ?? [])];
  return { title: t("replay.ofSeed", { seed: seed ?? "" }), reel, query, notes, sameSeed };
}

/**
 * @param {URLSearchParams} query with `game` or `seed`
 * @returns {Promise<Film>}
 */
export async function filmOfQuery(query) {
  const game = query.get("game");
  return game === null ? filmOfScript(query) : filmOfGame(await findGame(game));
}

/**
 * A link cannot carry a file. It can lead to the same log on this server, or else to a sound record's script.
 * @param {Replay} replay
 * @param {Audit} audit
 */
async function queryOfRecord({ script }, { fault, head }) {
  if (fault) return null;
  const stored = (await storedGames(script)).find((game) => game.head === head);
  return stored ? new URLSearchParams({ game: stored.id }) : script.draws ? scriptQuery(script) : null;
}

/** @param {Audit} audit */
async function hasForeignHistories({ receipt }) {
  if (receipt?.finding !== "two_histories") return false;
  const { keys } = await getKeys();
  return keys.every(({ key }) => key !== receipt.signed_by);
}

/**
 * @param {File} file
 * @returns {Promise<Film>}
 */
export async function filmOfFile(file) {
  const replay = await replayFile(file).catch((error) => {
    if (isProblem(error, "unreadable_record") || isProblem(error, "invalid_request")) return null;
    throw error;
  });
  // What has no replay may still have a verdict. If it is no record at all, the audit says so.
  if (!replay?.audit) return { title: file.name, reel: null, query: null, audit: await auditFile(file) };
  const [reel, query] = await Promise.all([reelOf(replay), queryOfRecord(replay, replay.audit)]);
  const isForeign = await hasForeignHistories(replay.audit);
  return { title: file.name, reel, query, audit: replay.audit, isForeign, notes: replay.notes };
}
