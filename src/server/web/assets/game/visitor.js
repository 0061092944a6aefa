/** Who this browser is at a table (its host, a guest or a spectator), and what it can do there. */
/** @import { Join, Step } from "../api/types.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./state.js" */
import { isProblem, Problem } from "../api/client.js";
import { act, isHonoured } from "../api/routes.js";
import { randomHex } from "../lib/random.js";
import { planJoin, sendJoin } from "./joining.js";
import { reservationIn } from "./series.js";
import { tokensFor } from "./tokens.js";

/** @typedef {ReturnType<typeof createVisitor>} Visitor */

/**
 * @param {Feed} feed
 * @param {() => void} onSeating called when a join has had its answer
 */
export function createVisitor(feed, onSeating) {
  const { id } = feed.latest();
  const hostToken = () => tokensFor(id).host;
  const isHost = () => Boolean(hostToken());
  let outraced = false;
  /** @type {Promise<void> | undefined} */
  let joining;

  /** The event that made this browser's guest token void, if one has. */
  function departure() {
    const { guest } = tokensFor(id);
    const since = guest ? feed.latest().events.slice(guest.since) : [];
    return since.filter((event) => event.type === "left").find((event) => event.seat === guest?.seat);
  }

  function guestSeat() {
    const { guest } = tokensFor(id);
    const granted = guest && feed.latest().events[guest.since - 1];
    return granted && granted.hash === (guest.head ?? granted.hash) && !departure() ? guest.seat : undefined;
  }

  /** Chance of our own for a sealed deal, so that the server cannot have picked it. */
  function entropy() {
    const { status, seed } = feed.latest();
    return status === "waiting" && seed === null ? randomHex() : undefined;
  }

  /**
   * @param {Parameters<typeof act>[1]} action
   * @param {object} body
   * @param {string | undefined} token
   */
  async function send(action, body, token) {
    try {
      const { version } = feed.latest();
      const { game } = await act(id, action, body, token);
      // Releasing a reserved seat makes no event, so no poll would tell of it.
      if (game.version === version) feed.refresh();
      await feed.reach(game.version);
    } catch (error) {
      feed.refresh();
      throw error;
    }
  }

  /**
   * Frees a seat, unless it has changed hands. Any other news, such as a draw, only means asking again.
   * @param {number} seat
   * @param {number} seen the version at which the host picked it
   * @returns {Promise<void>}
   */
  async function free(seat, seen) {
    const { events, version } = feed.latest();
    const moves = events.slice(seen).filter((event) => event.type === "joined" || event.type === "left");
    if (moves.some((event) => event.seat === seat)) throw new Problem("seat_changed");
    try {
      await send("leave", { seat, expected_version: version }, hostToken());
    } catch (error) {
      if (!isProblem(error, "version_conflict")) throw error;
      await feed.reach(version + 1);
      if (feed.latest().version === version) throw new Problem("offline");
      await free(seat, seen);
    }
  }

  /** Sends a join that has had no answer, if there is one and it is not on its way. */
  function finishJoining() {
    if (tokensFor(id).joining) joining ??= sendPlannedJoin();
    return joining ?? Promise.resolve();
  }

  async function sendPlannedJoin() {
    try {
      await feed.reach(await sendJoin(id));
      outraced = false;
    } catch (error) {
      outraced = isProblem(error, "seat_taken") || isProblem(error, "table_full");
      if (!outraced) throw error;
      feed.refresh();
    } finally {
      joining = undefined;
      onSeating();
    }
  }

  return {
    isHost,
    guestSeat,
    finishJoining,
    /** The seat that this browser held last, whether or not it still does. */
    lastSeat: () => tokensFor(id).guest?.seat,
    /** The seat that is held for this browser, from an earlier game. */
    reservation: () => reservationIn(feed.now()),

    /** @returns {"outraced" | "freed" | "left" | "lost" | "stranger" | undefined} nothing, if it has one or is the host */
    whyNoSeat() {
      if (isHost() || guestSeat() !== undefined) return undefined;
      if (outraced) return "outraced";
      if (departure()) return departure()?.by === "host" ? "freed" : "left";
      return tokensFor(id).guest ? "lost" : "stranger";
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

    /** @param {Join} join */
    async join(join) {
      // Another tab may have sat down, at a version that this one has yet to hear of.
      const { guest } = tokensFor(id);
      if (guest && !departure() && (await isHonoured(id, guest.token))) return feed.reach(guest.since);
      planJoin(id, { ...join, entropy: entropy() });
      await finishJoining();
    },

    /** @type {(game: Game, deck: number) => Promise<void>} */
    draw: ({ scene, version }, deck) =>
      send(
        "draws",
        { deck, expected_version: version },
        scene.turn === guestSeat() ? tokensFor(id).guest?.token : hostToken(),
      ),
    start: () => send("start", { entropy: entropy() }, hostToken()),
    free,
    leave: () => send("leave", {}, tokensFor(id).guest?.token),
    abandon: () => send("abandon", {}, hostToken()),
  };
}
