/** Who this browser is at a table (its host, a guest or a spectator), and what it can do there. */
/** @import { GameEvent } from "../api/types.js" */
/** @import { Game } from "./state.js" */
import { isProblem } from "../api/client.js";
import { act, joinGame } from "../api/routes.js";
import { randomHex } from "../lib/random.js";
import { keepTokens, tokensFor } from "./tokens.js";

/** @typedef {ReturnType<typeof createVisitor>} Visitor */

/**
 * Chance of our own for a sealed deal, so that the server cannot have picked it.
 * @param {Game} game
 */
function entropyFor(game) {
  return game.status === "waiting" && game.seed === null ? randomHex() : undefined;
}

/**
 * @param {string} id
 * @param {object} listeners
 * @param {(events: GameEvent[]) => void} listeners.onEvents those that our own actions caused
 * @param {() => void} listeners.onSeated
 */
export function createVisitor(id, { onEvents, onSeated }) {
  const { host } = tokensFor(id);
  let { guest } = tokensFor(id);

  /**
   * @param {Parameters<typeof act>[1]} action
   * @param {object} body
   */
  async function send(action, body) {
    onEvents((await act(id, action, body, host ?? guest?.token)).events);
  }

  return {
    isHost: Boolean(host),
    guestSeat: () => guest?.seat,

    /**
     * The seats that this browser draws for.
     * @param {Game} game
     */
    seatsIn({ scene }) {
      return scene.seats.flatMap(({ role }, seat) => ((host ? role === "player" : seat === guest?.seat) ? [seat] : []));
    },

    /**
     * Forgets a token that an event has made void.
     * @param {GameEvent} event
     */
    notice(event) {
      if (event.type !== "left" || event.seat !== guest?.seat || event.seq <= guest.since) return;
      guest = undefined;
      keepTokens(id, { guest });
    },

    /**
     * @param {Game} game
     * @param {string} name
     */
    async join(game, name) {
      const joined = await joinGame(id, { name, entropy: entropyFor(game) }).catch((error) => {
        // The game began a moment ago: too late for entropy, but not for a seat.
        if (isProblem(error, "already_started")) return joinGame(id, { name });
        throw error;
      });
      guest = { seat: joined.seat, token: joined.token, since: joined.game.version };
      keepTokens(id, { host, guest });
      onSeated();
    },

    /** @type {(game: Game, deck: number) => Promise<void>} */
    draw: (game, deck) => send("draws", { deck, expected_version: game.version }),
    /** @param {Game} game */
    start: (game) => send("start", { entropy: entropyFor(game) }),
    /** @param {number} seat */
    free: (seat) => send("leave", { seat }),
    leave: () => send("leave", {}),
    abandon: () => send("abandon", {}),
  };
}
