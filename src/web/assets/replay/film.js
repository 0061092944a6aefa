/** A game as a row of scenes, from a stored log, a record file or a script. */
/** @import { Audit, GameEvent, Script, Seat } from "../api/types.js" */
/** @import { Scene } from "../table/scene.js" */
import { auditFile, auditGame, getRecord, playScript, resolveRules } from "../api/routes.js";
import { isCard } from "../cards/catalogue.js";
import { apply, begin } from "../game/state.js";
import { t } from "../i18n/language.js";
import { afterStep, openingScene } from "../table/scene.js";
import { scriptQuery } from "./address.js";

/**
 * @typedef {object} Film
 * @property {string} title
 * @property {Scene[]} scenes the table after 0, 1, 2… draws; none if the record shows no table
 * @property {URLSearchParams | null} query what leads back to this film, if anything does
 * @property {Audit} [audit]
 * @property {number} [faultAt] the scene of the audit's fault
 */

/**
 * Whether an event can be put on the table. A forged record may hold anything after its first fault.
 * @param {Scene} scene
 * @param {GameEvent} event
 */
function fits({ seats, decks }, event) {
  /** @param {unknown} seat */
  const isSeat = (seat) => typeof seat === "number" && seat in seats;
  /** @param {unknown} seat */
  const isSeatOrNull = (seat) => seat === null || isSeat(seat);
  switch (event?.type) {
    case "joined":
      return isSeat(event.seat) && typeof event.name === "string";
    case "left":
      return isSeat(event.seat);
    case "started":
      return isSeat(event.first);
    case "drew":
      return (
        isSeat(event.seat) &&
        isSeatOrNull(event.next) &&
        Number.isInteger(event.deck) &&
        decks[event.deck] > 0 &&
        isCard(event.card) &&
        Array.isArray(event.transfers) &&
        event.transfers.every(
          (move) => [move?.from, move?.to].every(isSeatOrNull) && Array.isArray(move.cards) && move.cards.every(isCard),
        )
      );
    default:
      return event?.type === "finished" || event?.type === "abandoned";
  }
}

/**
 * Shows what a log claims, true or not.
 * @param {GameEvent[]} events
 * @param {Audit} audit
 */
function fromEvents(events, audit) {
  const { fault } = audit;
  if (events[0]?.type !== "created" || (fault?.seq === 1 && fault.code === "shape"))
    return { scenes: [], audit, seed: null };
  let game = begin(events[0]);
  const scenes = [game.scene];
  for (const event of events.slice(1)) {
    if (!fits(game.scene, event)) break;
    game = apply(game, event);
    scenes[game.scene.draws.length] = game.scene;
  }
  const drawsToFault = fault && events.slice(0, fault.seq).filter((event) => event?.type === "drew").length;
  const faultAt = drawsToFault === null ? undefined : Math.min(drawsToFault, scenes.length - 1);
  return { scenes, audit, faultAt, seed: game.seed };
}

/**
 * @param {string} id
 * @returns {Promise<Film>}
 */
export async function filmOfGame(id) {
  const [{ events }, audit] = await Promise.all([getRecord(id), auditGame(id)]);
  return { ...fromEvents(events, audit), title: t("replay.ofGame", { id }), query: new URLSearchParams({ game: id }) };
}

/**
 * Reads JSON as the server does: UTF-8, or UTF-16 as PowerShell saves it.
 * @param {File} file
 */
async function readJson(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const bigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const littleEndian = bytes[0] === 0xff || bytes[1] === 0;
  return JSON.parse(new TextDecoder(bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8").decode(bytes));
}

/**
 * @param {File} file
 * @returns {Promise<Film>}
 */
export async function filmOfFile(file) {
  const audit = await auditFile(file);
  const { seed, ...film } = fromEvents((await readJson(file)).events, audit);
  // A link cannot carry the file, but a sound record is the same game as its script.
  const query = seed !== null && !audit.fault && film.scenes.length > 1 ? scriptQuery(seed, film.scenes) : null;
  return { ...film, title: file.name, query };
}

/**
 * @param {Script} script
 * @param {URLSearchParams} query
 * @returns {Promise<Film>}
 */
export async function filmOfScript(script, query) {
  const { script: played, steps, table } = await playScript(script);
  const { rules } = await resolveRules(played.rules);
  /** @type {Seat[]} */
  const seats = played.players.map((name) => ({
    name: typeof script.players === "number" ? null : name,
    role: "player",
  }));
  /** @type {Scene[]} */
  const scenes = [{ ...openingScene(rules, seats), turn: steps[0]?.seat ?? table.turn }];
  for (const step of steps) scenes.push(afterStep(scenes[scenes.length - 1], step));
  return { scenes, title: t("replay.ofSeed", { seed: played.seed }), query };
}
