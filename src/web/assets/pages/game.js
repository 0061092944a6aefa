/** `/games/{id}`: follows one game, and shows the view that suits its status. */
/** @import { GameEvent } from "../api/types.js" */
/** @import { Game } from "../game/state.js" */
import { getRecord } from "../api/routes.js";
import { endingView } from "../game/ending.js";
import { follow } from "../game/feed.js";
import { lobbyView } from "../game/lobby.js";
import { createPacer } from "../game/pacer.js";
import { playView } from "../game/play.js";
import { apply, begin } from "../game/state.js";
import { keepTokens, tokensFor } from "../game/tokens.js";
import { createVisitor } from "../game/visitor.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/problems.js";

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
 * @param {string} id
 * @param {GameEvent[]} events
 */
function countSeen(id, events) {
  const { unseen } = tokensFor(id);
  if (!unseen) return events.length;
  keepTokens(id, { unseen: undefined });
  const firstDraw = events.findIndex((event) => event.type === "drew");
  return firstDraw < 0 ? events.length : firstDraw;
}

/** @param {HTMLElement} main */
export async function open(main) {
  const id = decodeURIComponent(location.pathname.split("/")[2]);
  const { events } = await getRecord(id);
  const seen = countSeen(id, events);
  const connection = h("p", { class: "connection", role: "status" });
  let game = begin(events[0]);
  /** @type {View | undefined} */
  let view;
  let viewMadeFor = "";

  const pacer = createPacer(game.turnSeconds, present, render);
  const feed = follow(id, events[events.length - 1], {
    onEvents: pacer.push,
    onConnection: (trouble) =>
      fill(connection, trouble && (trouble.code === "offline" ? t("play.reconnecting") : explain(trouble))),
  });
  const visitor = createVisitor(id, { onEvents: feed.accept, onSeated: () => pacer.backlog() === 0 && render() });

  /** @param {GameEvent} event */
  function absorb(event) {
    game = apply(game, event);
    visitor.notice(event);
  }

  /**
   * @param {GameEvent} event
   * @param {number} beat
   */
  async function present(event, beat) {
    if (event.type === "drew") await view?.animate?.(apply(game, event), beat);
    absorb(event);
    render();
  }

  /** @returns {View} */
  function makeView() {
    if (game.status === "waiting") return lobbyView(game, visitor);
    if (game.status === "playing") return playView(game, visitor, { ...pacer, refresh: feed.refresh });
    return endingView(game, visitor);
  }

  function render() {
    // A guest's own seat is at the bottom of the table, so a change of seat makes a new view too.
    const madeFor = `${game.status} ${visitor.guestSeat()}`;
    if (view && madeFor === viewMadeFor) return view.show?.(game);
    viewMadeFor = madeFor;
    view?.close?.();
    view = makeView();
    view.show?.(game);
    fill(main, view.element, connection);
    scrollTo(0, 0);
    view.focus();
  }

  events.slice(1, seen).forEach(absorb);
  if (seen < events.length) pacer.push(events.slice(seen));
  render();
}
