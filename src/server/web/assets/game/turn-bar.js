/** The lines above the board: whose turn it is, the clock, and what the game is played by. */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { t } from "../i18n/language.js";
import { button, iconButton, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { seatName } from "../table/scene.js";
import { createCountdown } from "./countdown.js";
import { mayJoin } from "./seat-form.js";
import { seatlessNote } from "./seating.js";
import { say } from "./status.js";
import { termsOf } from "./terms.js";

/**
 * @param {Game} game
 * @param {boolean} mayDraw
 */
export function turnText({ scene }, mayDraw) {
  if (scene.turn === null) return t("play.lastCard");
  const name = seatName(scene, scene.turn);
  if (scene.seats[scene.turn].kept) return t(mayDraw ? "play.drawForAway" : "play.away", { name });
  return t(mayDraw ? "play.yourTurn" : "play.turn", { name });
}

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 * @param {{onJoin: () => void, onPause: () => void}} actions
 */
export function createTurnBar(feed, visitor, { onJoin, onPause }) {
  const { turnSeconds } = feed.latest();
  const countdown = createCountdown(turnSeconds);
  const heading = h("h1", { id: "turn", tabindex: -1 });
  const progress = h("span");
  const why = h("span", { role: "status" });
  const join = button(t("seating.join"), onJoin, "primary small");
  const notice = h("div", { class: "note seatless" }, why, join, iconButton("close", t("common.close"), dismiss));
  const pause = iconButton("pause", t("play.pause"), onPause);
  const turn = h(
    "div",
    { class: "turn" },
    heading,
    h("small", {}, progress, " · ", termsOf(feed.latest()).title),
    turnSeconds ? countdown.element : pause,
  );
  let dismissed = "";

  function dismiss() {
    dismissed = why.textContent;
    notice.hidden = true;
    heading.focus();
  }

  return {
    element: h("div", { class: "turn-bar" }, turn, notice),
    focus: () => heading.focus(),
    stop: () => countdown.show(null),
    /**
     * @param {Game} game
     * @param {string} text the heading
     * @param {boolean} paused
     */
    show(game, text, paused) {
      const left = t("play.cardsLeft", { count: game.scene.decks.reduce((sum, size) => sum + size) });
      say(heading, text);
      setTitle(text);
      pause.setAttribute("aria-pressed", String(paused));
      progress.textContent = visitor.whyNoSeat() ? `${t("play.watching")} · ${left}` : left;
      countdown.show(feed.now().deadline);
      say(why, seatlessNote(feed, visitor));
      notice.hidden = ["", dismissed].includes(why.textContent);
      join.hidden = !mayJoin(feed, visitor);
    },
  };
}
