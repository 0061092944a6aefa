/** The view of a game that is over: the winner, the scores, the next game, and the poems met on the way. */
/** @import { Words } from "../i18n/language.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { cardOf } from "../cards/catalogue.js";
import { gallery } from "../cards/reading.js";
import { nextRoundNote } from "../evening/screen.js";
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { lessonLink } from "../learn/games.js";
import { quizButton } from "../learn/quiz.js";
import { served } from "../lib/addresses.js";
import { button, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openMove } from "./moving.js";
import { createNextGame } from "./next-game.js";
import { headline, scoreTable } from "./outcome.js";
import { recordOf } from "./record.js";
import { tallyOf } from "./tally.js";
import { chosenNote } from "./terms.js";
import { tokensFor } from "./tokens.js";
import { trophy } from "./trophy.js";

/**
 * @param {Game} game
 * @param {number[]} ownSeats with none, every card of the game is shown
 */
function poemsTurned({ scene }, ownSeats) {
  const draws = scene.draws.filter(({ seat }) => ownSeats.length === 0 || ownSeats.includes(seat));
  const poems = draws.map((draw) => cardOf(draw.card)).filter((card) => card.upper);
  const title = t(ownSeats.length > 0 ? "ending.yourPoems" : "ending.poemsTurned", { count: poems.length });
  return poems.length > 0 && h("section", { class: "stack" }, h("h2", {}, title), gallery(poems));
}

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function endingView(feed, visitor) {
  const game = feed.latest();
  const isInterrupted = game.status === "interrupted";
  /** @type {Words} */
  const words = isInterrupted ? ["ending.interrupted"] : headline(game);
  const title = h("h1", { tabindex: -1 }, readable(...words));
  const interruption = isInterrupted && h("p", { class: "note" }, t("ending.interrupted.why"));
  const cards = game.scene.draws.map(({ card }) => card);
  const { table } = tokensFor(game.id);
  const next = table ? nextRoundNote(table) : createNextGame(game, feed.now());
  const isSeated = visitor.guestSeat() !== undefined;
  const otherWays = h(
    "div",
    { class: "actions" },
    quizButton(cards),
    cards.length > 0 && h("a", { class: "button", href: served(`/replay?game=${game.id}`) }, t("ending.replay")),
    !visitor.isHost() && h("a", { class: "button", href: served("/") }, t("setup.title")),
    (visitor.isHost() || isSeated) && button(t("move.title"), () => openMove(game.id, isSeated)),
  );
  const outcome = h(
    "section",
    { class: "panel columns", "aria-label": t("ending.scores") },
    h("div", { class: "stack" }, interruption, !visitor.isHost() && chosenNote(game), scoreTable(game)),
    h("div", { class: "stack" }, lessonLink(game.scene.rules.pack), next.elements, otherWays),
    tallyOf(feed.now()),
  );
  setTitle(t(...words));
  return {
    element: h(
      "div",
      {},
      h("header", { class: "banner" }, trophy(game) ?? h("p", {}, t("ending.over")), title),
      h(
        "div",
        { class: "page overlapping" },
        h("div", { class: "stack outcome" }, outcome, recordOf(game)),
        poemsTurned(game, visitor.seatsIn(game)),
      ),
    ),
    focus: () => title.focus({ preventScroll: true }),
    close: next.close,
  };
}
