/** The view of a game that is over: the scores, the next game, the proof, and the poems met on the way. */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { auditGame, recordUrl, transcriptUrl } from "../api/routes.js";
import { cardOf } from "../cards/catalogue.js";
import { gallery } from "../cards/reading.js";
import { language, t } from "../i18n/language.js";
import { quizButton } from "../learn/quiz.js";
import { button, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { headline, scoreTable } from "./outcome.js";
import { goToRematch, tallyOf } from "./series.js";
import { say } from "./status.js";
import { verdictView } from "./verdict.js";

/** @param {Game} game */
function proof(game) {
  const audit = problemLine();
  // With the head that this browser saw, the audit also proves that the log is the one we watched.
  void audit.attempt(async () => audit.element.replaceWith(verdictView(await auditGame(game.id, game.head))));
  const first = game.events.find((event) => event.type === "started")?.first;
  const facts = [
    [t("ending.id"), game.id],
    [t("setup.seed"), game.seed],
    [t("ending.first"), first?.toString()],
    [t("ending.draws"), game.scene.draws.map((draw) => draw.deck).join("")],
  ].filter(([, value]) => value);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("ending.record")),
    audit.element,
    h(
      "dl",
      { class: "facts" },
      facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]),
    ),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button", href: recordUrl(game.id), download: `mekuri-${game.id}.json` }, t("ending.download")),
      h("a", { class: "button", href: transcriptUrl(game.id, language) }, t("ending.transcript")),
    ),
  );
}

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
  const problem = problemLine();
  const title = h("h1", { tabindex: -1 }, headline(game));
  const cards = game.scene.draws.map(({ card }) => card);
  const seated = visitor.guestSeat() !== undefined;
  const next = button("", () => problem.attempt(() => goToRematch(feed.now(), seated)), "primary");
  const news = h("p", { class: "hint", role: "status" });
  const outcome = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("ending.scores")),
    scoreTable(game),
    news,
    h(
      "div",
      { class: "actions" },
      next,
      quizButton(cards),
      cards.length > 0 && h("a", { class: "button", href: `/replay?game=${game.id}` }, t("ending.replay")),
      !visitor.isHost() && h("a", { class: "button", href: "/" }, t("setup.title")),
    ),
    problem.element,
    tallyOf(feed.now()),
  );
  setTitle(headline(game));
  return {
    element: h(
      "div",
      {},
      h("header", { class: "banner" }, h("p", {}, t("ending.over")), title),
      h(
        "div",
        { class: "page overlapping" },
        h("div", { class: "columns" }, outcome, proof(game)),
        poemsTurned(game, visitor.seatsIn(game)),
      ),
    ),
    focus: () => title.focus(),
    show() {
      const { rematch } = feed.now();
      next.hidden = !rematch && !visitor.isHost();
      next.textContent = t(!rematch ? "ending.again" : seated ? "series.join" : "series.next");
      say(news, seated ? t(rematch ? "series.ready" : "series.awaited") : "");
    },
  };
}
