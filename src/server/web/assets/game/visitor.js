/** Who this browser is at a table (its host, a guest or a spectator), as the views ask it. */
/** @import { Step } from "../api/types.js" */
/** @import { Room } from "../client/index.js" */
/** @import { Game } from "./state.js" */
import { isProblem } from "../api/client.js";
import { tokensFor } from "./tokens.js";

/** @typedef {ReturnType<typeof createVisitor>} Visitor */

/**
 * @param {Room} room
 * @param {() => void} onSeating called when a join has had its answer
 */
export function createVisitor(room, onSeating) {
  const { draw, start, free, leave, abandon } = room;
  const isHost = () => room.me().role === "host";
  let outraced = false;

  function guestSeat() {
    const { role, seat } = room.me();
    return role === "reserved" || seat === null ? undefined : seat;
  }

  return {
    isHost,
    guestSeat,
    draw,
    start,
    free,
    leave,
    abandon,
    /** The seat that this browser held last, whether or not it still does. */
    lastSeat: () => tokensFor(room.game().id).guest?.seat,

    /** The seat that is held for this browser, from an earlier game. */
    reservation() {
      const { role, seat } = room.me();
      return role === "reserved" ? room.game().reserved.find((held) => held.seat === seat) : undefined;
    },

    /** Nothing, if it has one or is the host. */
    whyNoSeat() {
      const { role, reason } = room.me();
      if (role === "host" || role === "guest") return undefined;
      if (role === "reserved") return "reserved";
      if (outraced) return "outraced";
      return reason === "left" || reason === "freed" || reason === "lost" ? reason : "stranger";
    },

    /**
     * The seats whose players are at this screen.
     * @param {Game} game
     */
    seatsIn({ scene }) {
      const [host, own] = [isHost(), guestSeat()];
      return scene.seats.flatMap(({ role }, seat) => ((host && role === "player") || seat === own ? [seat] : []));
    },

    /**
     * Whether the server takes this browser's draw for the seat whose turn it is.
     * @param {Game} game
     */
    drawsNext: ({ scene }) =>
      scene.turn !== null && (scene.seats[scene.turn].role === "guest" ? scene.turn === guestSeat() : isHost()),

    /** @param {Step} step */
    made: ({ by, seat }) => (by === "host" ? isHost() : by === "guest" && seat === guestSeat()),

    /** @type {Room["join"]} */
    async join(request) {
      try {
        await room.join(request);
        outraced = false;
      } catch (error) {
        outraced = isProblem(error, "seat_taken") || isProblem(error, "table_full");
        // Another tab has sat down, and this one now shows its seat.
        if (!outraced && !isProblem(error, "already_seated")) throw error;
      } finally {
        onSeating();
      }
    },
  };
}
