/** One game as a person sees it: what has happened, who they are in it, and what they can do. */
/** @import { Context } from "./client.js" */
/** @import { DrewEvent, Event, JoinRequest, Part } from "./schema.js" */
import { loadFeed } from "./feed.js";
import { entropyFor, planJoin, sendJoin } from "./joining.js";
import { isProblem, isTransient, Problem } from "./problem.js";
import { isBorneOut } from "./receipts.js";
import { hasEnded } from "./series.js";

/** @typedef {Awaited<ReturnType<typeof openRoom>>} Room */

/**
 * @typedef {object} Me
 * @property {Part["role"]} role
 * @property {number | null} seat the one that they hold as a guest, or that is reserved for them
 * @property {Part["reason"] | "lost"} reason why they have no seat any more; it is `lost` after a restore
 */

/**
 * @typedef {object} Listeners
 * @property {(event: Event) => void} [onEvent] each event once and in order, from the first
 * @property {() => void} [onChange] whenever the game or this person's part may have changed
 * @property {(trouble: Problem | null) => void} [onTrouble] each failure to reach the game, and `null` when that is over
 * @property {(refusal: unknown) => void} [onRefusal] of a join that was sent again because its reply was lost
 * @property {() => void} [onRestored] when the server has gone back to a backup. Watch the game anew.
 */

/**
 * @param {Context} context
 * @param {ReturnType<typeof import("./series.js").createSeries>} series
 * @param {string} address the game's id, as it was typed
 */
export async function openRoom(context, series, address) {
  const { http, tokens, receipts, writePath } = context;
  const feed = await loadFeed(context, address);
  const { id } = feed.game();
  /** @type {Part | undefined} what the server last said, for someone who came from an earlier game */
  let part;
  let partWasFor = "";
  /** @type {Listeners} */
  let listeners = {};
  /** @type {Promise<void> | undefined} */
  let joining;
  /** Tells a draw that is on its way of each answer. */
  let onAnswerToDraw = () => {};

  /** A seat that this client has held is in the log. Only the server knows whose a reserved one is. */
  async function askForPart() {
    const { host, guest } = tokens.of(id);
    const { rematch_of, seats, reserved } = feed.game();
    const seating = JSON.stringify([seats, reserved]);
    if (host || guest || !rematch_of || part?.role === "none" || seating === partWasFor) return;
    part = await series.me(id);
    partWasFor = seating;
    listeners.onChange?.();
  }

  /** The event that made this client's guest token void, if one has. */
  function departure() {
    const { guest } = tokens.of(id);
    const since = guest ? feed.events().slice(guest.since) : [];
    return since.filter((event) => event.type === "left").find((event) => event.seat === guest?.seat);
  }

  function guestSeat() {
    const { guest } = tokens.of(id);
    const granted = guest && feed.events()[guest.since - 1];
    return granted && granted.hash === (guest.head ?? granted.hash) && !departure() ? guest.seat : null;
  }

  /** @returns {Me} */
  function me() {
    const { host, guest, claim } = tokens.of(id);
    const seat = guestSeat();
    if (host || seat !== null) return { role: host ? "host" : "guest", seat, reason: null };
    const left = departure();
    if (left) return { role: "none", seat, reason: left.by === "host" ? "freed" : "left" };
    if (part?.game.id === id && part.role !== "none") return { role: part.role, seat: part.seat, reason: null };
    if (guest) return { role: "none", seat, reason: "lost" };
    const wasOfThisGame = claim || part?.game.id === id;
    return { role: "none", seat, reason: (wasOfThisGame && part?.reason) || null };
  }

  /**
   * @param {"draws" | "start" | "leave" | "abandon"} action
   * @param {object} body
   * @param {string | undefined} token
   */
  async function send(action, body, token) {
    try {
      const { version } = feed.game();
      const { game } = await http.write(writePath(id, action), body, token);
      // Releasing a reserved seat makes no event, so no poll would tell of it.
      if (game.version === version) feed.refresh();
      await feed.reach(game.version);
    } catch (error) {
      feed.refresh();
      throw error;
    }
  }

  /**
   * Turns a card for the seat whose turn it was at a version, and never for another.
   * @param {number} [deck] the fullest, if none is given
   * @param {number} [version] the one that the person was looking at, if the screen is behind the game
   */
  async function draw(deck, version = feed.events().length) {
    const isGuests = feed.events()[version - 1].table?.turn === guestSeat();
    const { host, guest } = tokens.of(id);
    const drawn = () =>
      feed
        .events()
        .slice(version)
        .find((event) => event.type === "drew");
    /** @param {DrewEvent | undefined} event */
    const isThis = (event) => event?.by === (isGuests ? "guest" : "host") && event.deck === (deck ?? event.deck);
    // The log can show that the draw has landed while its replies are still being lost.
    const landed = new Promise((resolve) => (onAnswerToDraw = () => isThis(drawn()) && resolve(null)));
    const sending = send(
      "draws",
      { deck, expected_version: version },
      isGuests ? guest?.token : (host ?? guest?.token),
    );
    try {
      await Promise.race([sending, landed]);
    } catch (error) {
      const isLate = ["version_conflict", "not_your_turn", "game_over"].some((code) => isProblem(error, code));
      if (!isLate && !isTransient(error)) throw error;
      if (!isProblem(error, "not_your_turn") && !isProblem(error, "offline")) await feed.reach(version + 1);
      const event = drawn();
      if (!event) throw error;
      if (event.by === "timeout") throw new Problem("timed_out", "time ran out, so the server turned the card");
      if (isLate || !isThis(event)) throw new Problem("turn_played", "that turn has already been played");
    }
  }

  /**
   * Frees a guest's seat or a reserved one, unless it has changed hands. Any other news only means asking again.
   * @param {number} seat
   * @param {number} [seen] the version at which the host picked it
   * @returns {Promise<void>}
   */
  async function free(seat, seen = feed.events().length) {
    const version = feed.events().length;
    const moves = feed
      .events()
      .slice(seen)
      .filter((event) => event.type === "joined" || event.type === "left");
    if (moves.some((event) => event.seat === seat)) throw new Problem("seat_changed", "that seat has changed hands");
    try {
      await send("leave", { seat, expected_version: version }, tokens.best(id));
    } catch (error) {
      if (!isProblem(error, "version_conflict")) throw error;
      await feed.reach(version + 1);
      if (feed.events().length === version) throw new Problem("offline", "the server cannot be reached");
      await free(seat, seen);
    }
  }

  async function sendPlannedJoin() {
    try {
      await feed.reach(await sendJoin(context, id));
    } catch (error) {
      feed.refresh();
      throw error;
    } finally {
      joining = undefined;
      listeners.onChange?.();
    }
  }

  /**
   * Takes a seat. With no name, it takes the one that is reserved for this person.
   * @param {Pick<JoinRequest, "name" | "seat">} [request]
   */
  async function join(request = {}) {
    // Another tab may have sat down, at a version that this one has yet to hear of.
    const { guest } = tokens.of(id);
    const isSeated = guest && !departure() && (await series.partOf(id, guest.token)).role === "guest";
    if (isSeated) {
      await feed.reach(guest.since);
      const { name } = feed.game().seats[guest.seat];
      if ((request.name?.trim() ?? name) === name) return;
      throw new Problem("already_seated", "this client has a seat already; make a client for each person");
    }
    planJoin(context, id, { ...request, entropy: entropyFor(feed.game()) });
    await (joining ??= sendPlannedJoin());
  }

  /** Sends a join that has had no answer, if there is one and it is not on its way. */
  function resumeJoining() {
    if (joining || !tokens.of(id).joining) return;
    joining = sendPlannedJoin();
    joining.catch((error) => tokens.of(id).joining || listeners.onRefusal?.(error));
  }

  /**
   * Keeps up with the game until it ends, is lost or restored, or the room is closed. Call it once.
   * @param {Listeners} [given]
   */
  async function follow(given = {}) {
    listeners = given;
    let told = 0;
    let isTroubled = false;

    function onAnswer() {
      const fresh = feed.events().slice(told);
      told += fresh.length;
      if (isTroubled) listeners.onTrouble?.(null);
      if (isTroubled || fresh.length > 0) resumeJoining();
      isTroubled = false;
      for (const event of fresh) listeners.onEvent?.(event);
      listeners.onChange?.();
      onAnswerToDraw();
      // The next answer asks again.
      askForPart().catch((error) => error instanceof Problem || Promise.reject(error));
    }

    /** @param {Problem} trouble */
    function onTrouble(trouble) {
      isTroubled = true;
      listeners.onTrouble?.(trouble);
    }

    onAnswer();
    await feed.follow({ onAnswer, onTrouble, onRestored: () => listeners.onRestored?.() });
  }

  await askForPart();
  return {
    /** The latest signed game. */
    game: feed.game,
    /** Every event so far. From the start of play, each has the `table` after it. */
    events: feed.events,
    me,
    follow,
    close: feed.close,
    join,
    draw,
    free,
    start: () => send("start", { entropy: entropyFor(feed.game()) }, tokens.best(id)),
    leave: () => send("leave", {}, tokens.of(id).guest?.token),
    abandon: () => send("abandon", {}, tokens.best(id)),

    /** Whether the server would take this client's draw now. */
    mayDraw() {
      const game = feed.game();
      const turn = game.table?.turn ?? null;
      if (turn === null || hasEnded(game)) return false;
      return game.seats[turn].role === "guest" ? turn === guestSeat() : me().role === "host";
    },

    /** Whether the log has all that the server has signed for this client, also before this room was opened. */
    bearsOutReceipts: () => receipts.of(id).every((receipt) => isBorneOut(receipt, feed.events())),
  };
}
