/** The view of a game that is over: the scores, the proof, and the poems met on the way. */
/** @import { NewGame } from "../api/types.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { auditGame, recordUrl, transcriptUrl } from "../api/routes.js";
import { cardOf } from "../cards/catalogue.js";
import { gallery } from "../cards/reading.js";
import { language, t } from "../i18n/language.js";
import { button, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { hostGame } from "../setup/host.js";
import { seatName } from "../table/scene.js";
import { headline, scoreTable } from "./outcome.js";
import { verdictView } from "./verdict.js";

/**
 * The same seats, rules and clock, with a new deal. Guests come back by a new invitation.
 * @param {Game} game
 * @returns {NewGame}
 */
function rematch({ scene, turnSeconds }) {
  const players = scene.seats.map(({ role }, seat) =>
    role === "player" || role === "doll"
      ? { name: seatName(scene, seat), role }
      : { role: /** @type {const} */ ("open") },
  );
  return { players, rules: scene.rules, turn_seconds: turnSeconds ?? undefined };
}

/** @param {Game} game */
function proof(game) {
  const audit = problemLine();
  // With the head that this browser saw, the audit also proves that the log is the one we watched.
  void audit.attempt(async () => audit.element.replaceWith(verdictView(await auditGame(game.id, game.head))));
  const facts = [
    [t("ending.id"), game.id],
    [t("setup.seed"), game.seed],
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
 * @param {number[]} ownSeats with none, every card turned counts as met
 */
function poemsMet({ scene }, ownSeats) {
  const draws = scene.draws.filter(({ seat }) => ownSeats.length === 0 || ownSeats.includes(seat));
  const poems = draws.map((draw) => cardOf(draw.card)).filter((card) => card.upper);
  const title = t(ownSeats.length > 0 ? "ending.poemsYouMet" : "ending.poemsTurned", { count: poems.length });
  return poems.length > 0 && h("section", { class: "stack" }, h("h2", {}, title), gallery(poems));
}

/**
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function endingView(game, visitor) {
  const problem = problemLine();
  const title = h("h1", { tabindex: -1 }, headline(game));
  const played = game.scene.draws.length > 0;
  const again = visitor.isHost
    ? button(t("ending.again"), () => problem.attempt(() => hostGame(rematch(game))), "primary")
    : h("a", { class: "button primary", href: "/" }, t("setup.title"));
  const outcome = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("ending.scores")),
    scoreTable(game),
    h(
      "div",
      { class: "actions" },
      again,
      played && h("a", { class: "button", href: `/replay?game=${game.id}` }, t("ending.replay")),
    ),
    visitor.guestSeat() !== undefined && h("p", { class: "hint" }, t("ending.guestAgain")),
    problem.element,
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
        poemsMet(game, visitor.seatsIn(game)),
      ),
    ),
    focus: () => title.focus(),
  };
}
