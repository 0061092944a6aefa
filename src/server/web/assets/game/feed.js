/** A room's events, as the states that the page shows. */
/** @import { Room } from "../client/index.js" */
import { apply, begin, statusOf, withReservations } from "./state.js";

/** @typedef {ReturnType<typeof createFeed>} Feed */

/** @param {Room} room */
export function createFeed(room) {
  const states = [begin(room.events()[0])];

  /** The game after each event so far. */
  function history() {
    for (const event of room.events().slice(states.length)) states.push(apply(states[states.length - 1], event));
    return states;
  }

  // No event tells of an interruption.
  history()[states.length - 1].status = statusOf(room.game());
  return {
    history,
    latest: () => withReservations(history()[states.length - 1], room.game()),
    /** What the server says of the game, which has what no event does: the deadline and the series. */
    now: room.game,
  };
}
