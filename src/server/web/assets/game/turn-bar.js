/** The lines above the board: whose turn it is, the clock, and what the game is played by. */
/** @import { Words } from "../i18n/language.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { readable } from "../i18n/furigana.js";
import { paragraph, t } from "../i18n/language.js";
import { button, iconButton, setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { createCountdown } from "./countdown.js";
import { mayJoin } from "./seat-form.js";
import { seatlessNote } from "./seating.js";
import { say } from "./status.js";

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 * @param {{title: HTMLElement, onJoin: () => void, onPause: () => void}} parts
 */
export function createTurnBar(feed, visitor, { title, onJoin, onPause }) {
  const { turnSeconds, created } = feed.latest();
  const isChosen = created.seed !== null;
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
    h("small", {}, progress, " · ", isChosen && `${t("terms.chosen.brief")} · `, title),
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
     * @param {{words: Words, isPaused: boolean, isCurrent: boolean, news: string}} state `news` is of the next game
     */
    show(game, { words, isPaused, isCurrent, news }) {
      const text = t(...words);
      const left = t("play.cardsLeft", { count: game.scene.decks.reduce((sum, size) => sum + size) });
      if (heading.textContent !== text) fill(heading, readable(...words));
      setTitle(text);
      pause.setAttribute("aria-pressed", String(isPaused));
      progress.textContent = visitor.whyNoSeat() ? `${t("play.watching")} · ${left}` : left;
      // The deadline is for the server's turn, which is not the heading's until every card has been shown.
      countdown.show(isCurrent ? feed.now().deadline : null);
      const warning = isChosen && !visitor.isHost() ? t("terms.chosen") : "";
      say(why, news || paragraph([seatlessNote(feed, visitor), warning].filter(Boolean)));
      notice.hidden = ["", dismissed].includes(why.textContent);
      join.hidden = !mayJoin(feed, visitor);
    },
  };
}
