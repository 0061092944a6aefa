/** A game just after one of its events. The table is the server's own, which comes with each. */
/** @import { Created, GameEvent, GameNow, Result } from "../api/types.js" */
/** @import { Chair, Scene } from "../table/scene.js" */
import { bareScene } from "../table/scene.js";

export { hasEnded } from "../client/index.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {GameEvent[]} events so far
 * @property {number} version
 * @property {string} head
 * @property {"waiting" | "playing" | "finished" | "abandoned" | "interrupted"} status no event tells of the last
 * @property {Scene} scene
 * @property {string | null} seed `null` while sealed
 * @property {Created} created
 * @property {number | null} turnSeconds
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
    events: [first],
    version: first.seq,
    head: first.hash,
    status: "waiting",
    scene: bareScene(first.rules, first.seats),
    seed: first.seed,
    created: first,
    turnSeconds: first.turn_seconds,
    result: null,
  };
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Game}
 */
export function apply(game, event) {
  const next = { ...game, ...changes(game, event), events: [...game.events, event] };
  return { ...next, scene: { ...next.scene, ...event.table }, version: event.seq, head: event.hash };
}

/** @param {Game} game */
export const lastEvent = ({ events }) => events[events.length - 1];

/** @type {(game: Pick<Game, "status"> & {interrupted?: boolean}) => Game["status"]} */
export const statusOf = ({ status, interrupted }) => (interrupted ? "interrupted" : status);

/**
 * Names the seats that are held for absent guests, which the log does not.
 * @param {Game} game
 * @param {GameNow} now
 * @returns {Game}
 */
export function withReservations(game, { reserved }) {
  const heldFor = new Map(reserved.map(({ seat, name }) => [seat, name]));
  const seats = game.scene.seats.map((chair, seat) => ({ ...chair, heldFor: heldFor.get(seat) }));
  return { ...game, scene: { ...game.scene, seats } };
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Partial<Game>}
 */
function changes({ scene, status, created }, event) {
  switch (event.type) {
    case "joined":
      return { scene: reseat(scene, event.seat, { name: event.name, role: "guest" }) };
    case "left": {
      const name = status === "waiting" ? null : scene.seats[event.seat].name;
      return { scene: reseat(scene, event.seat, { name, role: "open", kept: created.keep_seats }) };
    }
    case "started":
      return { status: "playing" };
    case "drew":
      return event.step ? { scene: { ...scene, draws: [...scene.draws, event.step] } } : {};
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
 * @param {Chair} occupant
 */
function reseat(scene, seat, occupant) {
  return { ...scene, seats: scene.seats.map((old, each) => (each === seat ? occupant : old)) };
}
