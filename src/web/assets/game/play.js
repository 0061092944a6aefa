/** The view of a game in progress. */
/** @import { Rules } from "../api/types.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { resolveRules } from "../api/routes.js";
import { language, t } from "../i18n/language.js";
import { button, openDialog, setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { pause } from "../lib/time.js";
import { ruleList } from "../setup/rule-sets.js";
import { paceSelect } from "../table/pace.js";
import { seatName } from "../table/scene.js";
import { createStage } from "../table/stage.js";
import { createCountdown } from "./countdown.js";
import { createSeating, mayJoin } from "./seating.js";

/** The decks stay shut this long after a draw, since a double tap is not always reported as one. */
const DOUBLE_TAP_MS = 400;
const BACKLOG_WORTH_SKIPPING = 4;

/**
 * The server's own sentences for a set of rules, filled in when they arrive.
 * @param {Rules} rules
 */
function rulesInWords(rules) {
  const problem = problemLine();
  const element = h("div", {}, problem.element);
  void problem.attempt(async () => fill(element, ruleList((await resolveRules(rules)).description[language])));
  return element;
}

/**
 * @param {Game} game
 * @param {Visitor} visitor
 * @param {object} source of the game's events
 * @param {() => number} source.backlog how many are yet to be shown
 * @param {() => void} source.skip
 * @param {() => void} source.refresh
 */
export function playView(game, visitor, { backlog, skip, refresh }) {
  const problem = problemLine();
  const countdown = createCountdown();
  const seating = createSeating(game, visitor);
  const turn = h("h1", { id: "turn", tabindex: -1 });
  const progress = h("small");
  const skipButton = button(t("play.skip"), skipAhead, "small");
  const seatsButton = button("", openSeating, "small");
  const tools = h(
    "div",
    { class: "tools" },
    skipButton,
    seatsButton,
    button(t("setup.rules"), openRules, "small"),
    paceSelect(),
  );
  const above = h(
    "div",
    { class: "turn-bar" },
    h("div", { class: "turn" }, countdown.element, turn, progress),
    tools,
    problem.element,
  );
  const intro = game.scene.draws.length === 0 ? rulesInWords(game.scene.rules) : undefined;
  const stage = createStage(game.scene, { above, intro, nearSeat: visitor.guestSeat(), onDraw: draw });
  let drawing = false;

  function focus() {
    if (visitor.seatsIn(game).length > 0) stage.focusDecks();
    else turn.focus();
  }

  function skipAhead() {
    skip();
    focus();
  }

  function openSeating() {
    openDialog(t("board.seats"), "wide", seating.element);
  }

  function openRules() {
    openDialog(t("setup.rules"), "stack", h("h2", {}, t("setup.rules")), rulesInWords(game.scene.rules));
  }

  /** @param {number} deck */
  async function draw(deck) {
    drawing = true;
    show(game);
    const send = () =>
      visitor.draw(game, deck).catch((error) => {
        refresh();
        throw error;
      });
    await Promise.all([problem.attempt(send), pause(DOUBLE_TAP_MS)]);
    drawing = false;
    if (backlog() === 0 && game.status === "playing" && stage.element.isConnected) show(game);
  }

  /** @param {boolean} ownTurn */
  function turnText(ownTurn) {
    if (game.scene.turn === null) return t("play.lastCard");
    const name = seatName(game.scene, game.scene.turn);
    return t(ownTurn ? "play.yourTurn" : "play.turn", { name });
  }

  /** @param {Game} now */
  function show(now) {
    if (now.scene.draws !== game.scene.draws) problem.clear();
    game = now;
    const own = visitor.seatsIn(game);
    const ownTurn = own.some((seat) => seat === game.scene.turn);
    const upToDate = backlog() === 0;
    const left = t("play.cardsLeft", { count: game.scene.decks.reduce((sum, size) => sum + size) });
    turn.textContent = turnText(ownTurn);
    progress.textContent = own.length > 0 ? left : `${t("play.watching")} · ${left}`;
    setTitle(turn.textContent);
    seatsButton.textContent = t(mayJoin(game, visitor) ? "seating.join" : "board.seats");
    seatsButton.classList.toggle("primary", mayJoin(game, visitor));
    skipButton.hidden = backlog() <= BACKLOG_WORTH_SKIPPING;
    countdown.show(upToDate ? game : null);
    seating.show(game);
    stage.show(game.scene, ownTurn && upToDate && !drawing);
  }

  return {
    element: stage.element,
    show,
    focus,
    close() {
      countdown.show(null);
      seating.element.closest("dialog")?.close();
    },
    /** @type {(next: Game, beat: number) => Promise<void>} */
    animate: (next, beat) => stage.play(game.scene, next.scene, beat),
  };
}
