/** A game is the fold of its events. */
/** @import { GameEvent, Result, Seat } from "../api/types.js" */
/** @import { Scene } from "../table/scene.js" */
import { afterStep, openingScene } from "../table/scene.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {string} head
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {Scene} scene
 * @property {string | null} seed `null` while sealed
 * @property {number | null} turnSeconds
 * @property {number} turnBegan by the server's clock
 * @property {Result | null} result
 */

/**
 * @param {GameEvent} first
 * @returns {Game}
 */
export function begin(first) {
  if (first.type !== "created") throw new TypeError("a log begins with its created event");
  return {
    id: first.game,
    version: first.seq,
    head: first.hash,
    status: "waiting",
    scene: openingScene(first.rules, first.seats),
    seed: first.seed,
    turnSeconds: first.turn_seconds,
    turnBegan: 0,
    result: null,
  };
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Game}
 */
export function apply(game, event) {
  return { ...game, ...changes(game, event), version: event.seq, head: event.hash };
}

/** @param {GameEvent} event */
export function isEnding(event) {
  return event.type === "finished" || event.type === "abandoned";
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Partial<Game>}
 */
function changes({ scene, status }, event) {
  switch (event.type) {
    case "joined":
      return { scene: reseat(scene, event.seat, { name: event.name, role: "guest" }) };
    case "left": {
      const name = status === "waiting" ? null : scene.seats[event.seat].name;
      return { scene: reseat(scene, event.seat, { name, role: "open" }) };
    }
    case "started":
      return { status: "playing", scene: { ...scene, turn: event.first }, turnBegan: Date.parse(event.at) };
    case "drew":
      return { scene: afterStep(scene, event), turnBegan: Date.parse(event.at) };
    case "finished":
      return { status: "finished", seed: event.seed, result: event };
    case "abandoned":
      return { status: "abandoned", seed: event.seed };
    default:
      return {};
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Seat} occupant
 */
function reseat(scene, seat, occupant) {
  return { ...scene, seats: scene.seats.map((old, each) => (each === seat ? occupant : old)) };
}
