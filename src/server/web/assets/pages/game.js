/** `/games/{id}`: follows one game, and shows the view that suits its status. */
/** @import { Problem } from "../api/client.js" */
/** @import { Room } from "../client/index.js" */
/** @import { Game } from "../game/state.js" */
import { client, isProblem } from "../api/client.js";
import { cardOf } from "../cards/catalogue.js";
import { preload } from "../cards/face.js";
import { followTable, gatheringView } from "../evening/screen.js";
import { endingView } from "../game/ending.js";
import { checkReceipts, lostGameView } from "../game/evidence.js";
import { createFeed } from "../game/feed.js";
import { lobbyView } from "../game/lobby.js";
import { acceptMove } from "../game/moving.js";
import { createPacer } from "../game/pacer.js";
import { playView } from "../game/play.js";
import { lastEvent, withReservations } from "../game/state.js";
import { createConnectionLine } from "../game/status.js";
import { keepTokens, tokensFor } from "../game/tokens.js";
import { createVisitor } from "../game/visitor.js";
import { t } from "../i18n/language.js";
import { currentPath, served } from "../lib/addresses.js";
import { openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain, forgetOutage } from "../lib/problems.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} focus
 * @property {(game: Game) => void} [show]
 * @property {(next: Game, beat: number) => Promise<void>} [animate] acts out one draw
 * @property {() => void} [close]
 */

/**
 * How many events are old news. Whoever just made the game has yet to see the dolls who drew first.
 * @param {Game} game
 */
function countSeen({ id, events }) {
  if (!tokensFor(id).unseen) return events.length;
  keepTokens(id, { unseen: undefined });
  const firstDraw = events.findIndex((event) => event.type === "drew");
  return firstDraw < 0 ? events.length : firstDraw;
}

/**
 * Tells of a failure in something that nobody pressed a button for.
 * @param {unknown} error
 */
function tell(error) {
  openDialog(t("play.notice"), "stack", h("h2", {}, t("play.notice")), h("p", {}, explain(error)));
}

/** @param {HTMLElement} main */
export async function open(main) {
  const address = decodeURIComponent(currentPath().split("/")[2]);
  let room;
  try {
    room = await client.watch(address);
  } catch (error) {
    const lost = isProblem(error, "not_found") && lostGameView(address);
    if (!lost) throw error;
    const home = h("a", { class: "button primary", href: served("/") }, t("setup.title"));
    return fill(main, h("div", { class: "page failure" }, h("h1", {}, t("failure.title")), lost, home));
  }
  await showGame(main, room);
}

/**
 * @param {HTMLElement} main
 * @param {Room} room
 */
async function showGame(main, room) {
  const feed = createFeed(room);
  const latest = feed.latest();
  const { id } = latest;
  /** How many events the pacer has been given, or need not be. */
  let paced = countSeen(latest);
  let shown = feed.history()[paced - 1];
  /** @type {View | undefined} */
  let view;
  let viewMadeFor = "";

  const connection = createConnectionLine();
  const visitor = createVisitor(room, render);
  const pacer = createPacer(latest.turnSeconds, {
    made: visitor.made,
    drawsNext: visitor.drawsNext,
    present,
    onChange: render,
  });

  function onChange() {
    const news = feed.history().slice(paced);
    paced += news.length;
    if (news.length > 0) forgetOutage();
    for (const event of news.map(lastEvent)) if (event.type === "drew") preload(cardOf(event.card));
    pacer.push(news);
    render();
  }

  /** @param {Problem | null} trouble */
  function onTrouble(trouble) {
    if (!trouble) forgetOutage();
    if (trouble?.code === "not_found") openDialog(t("verdict.lost"), "stack insistent", lostGameView(id));
    else connection.show(trouble);
  }

  /**
   * @param {Game} next
   * @param {number} beat
   */
  async function present(next, beat) {
    if (lastEvent(next).type === "drew") await view?.animate?.(withReservations(next, feed.now()), beat);
    shown = next;
  }

  /** @returns {View} */
  function makeView() {
    if (tokensFor(id).table && !shown.events.some(({ type }) => type === "started"))
      return gatheringView(shown, visitor);
    if (shown.status === "waiting") return lobbyView(feed, visitor);
    if (shown.status === "playing") return playView(shown, feed, visitor, pacer);
    return endingView(feed, visitor);
  }

  function render() {
    shown = withReservations(shown, feed.now());
    // A guest's own seat is at the bottom of the table, so a change of seat makes a new view too.
    const madeFor = `${shown.status} ${visitor.isHost()} ${visitor.guestSeat()}`;
    if (view && madeFor === viewMadeFor) return view.show?.(shown);
    viewMadeFor = madeFor;
    view?.close?.();
    view = makeView();
    view.show?.(shown);
    fill(main, connection.element, view.element);
    scrollTo(0, 0);
    view.focus();
  }

  const takeMove = () => acceptMove(id, visitor.guestSeat(), connection.show).then(render, tell);
  fill(main, connection.element);
  addEventListener("hashchange", takeMove);
  addEventListener("storage", render);
  await takeMove();
  const following = room.follow({ onChange, onTrouble, onRefusal: tell, onRestored: () => location.reload() });
  void following.then(() => followTable(feed).catch(tell));
  void checkReceipts(room).catch(tell);
}
