/** The view of a game in progress. */
/** @import { Feed } from "./feed.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { cardOf } from "../cards/catalogue.js";
import { openCard } from "../cards/reading.js";
import { speak, stopSpeaking } from "../cards/speech.js";
import { t } from "../i18n/language.js";
import { meet } from "../learn/progress.js";
import { button, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { pause } from "../lib/time.js";
import { createStage } from "../table/stage.js";
import { createOptions } from "./options.js";
import { createSeating } from "./seating.js";
import { tallyOf } from "./series.js";
import { termsOf } from "./terms.js";
import { createTurnBar, turnText } from "./turn-bar.js";
import { abandonButton } from "./warnings.js";

/** The decks stay shut this long after a draw, since a double tap is not always reported as one. */
const DOUBLE_TAP_MS = 400;
const BACKLOG_WORTH_SKIPPING = 4;

/**
 * @param {Game} game as far as it has been shown
 * @param {Feed} feed
 * @param {Visitor} visitor
 * @param {Pacer} pacer
 */
export function playView(game, feed, visitor, pacer) {
  const timed = game.turnSeconds !== null;
  const problem = problemLine();
  const seating = createSeating(feed, visitor);
  const options = createOptions(timed);
  const bar = createTurnBar(feed, visitor, { onJoin: openSeating, onPause: togglePause });
  const goOnButton = button(t("play.goOn"), () => hurry(pacer.goOn), "primary small");
  const skipButton = button(t("play.skip"), () => hurry(pacer.skip), "small");
  const poemButton = button(t("play.poem"), openPoem, "small poem-below");
  const prompt = h("div", { class: "actions" }, goOnButton, poemButton, skipButton);
  const tools = h(
    "div",
    { class: "tools table-tools" },
    button(t("board.seats"), openSeating, "small"),
    button(t("setup.rules"), openRules, "small"),
    button(t("options.title"), openOptions, "small"),
    visitor.isHost() && abandonButton(visitor, problem.attempt, "small"),
  );
  const stage = createStage(game.scene, {
    above: bar.element,
    below: tools,
    prompt,
    intro: game.scene.draws.length === 0 ? termsOf(game).list : undefined,
    nearSeat: visitor.guestSeat(),
    onDraw: draw,
  });
  /** @type {number | null} the deck of a draw that the server has yet to tell of */
  let sending = null;
  let shut = false;
  let acting = false;
  let speaking = false;

  function focus() {
    if (visitor.seatsIn(game).length > 0) stage.focusDecks();
    else bar.focus();
  }

  /** @param {() => void} move */
  function hurry(move) {
    stopSpeaking();
    move();
  }

  function togglePause() {
    if (pacer.hold() === "paused") pacer.goOn();
    else pacer.pause();
  }

  function openPoem() {
    for (const { card } of game.scene.draws.slice(-1)) openCard(cardOf(card));
  }

  function openSeating() {
    openDialog(t("board.seats"), "wide stack roomy", seating.element, tallyOf(feed.now()));
  }

  function openRules() {
    const { title, limit, list } = termsOf(game);
    openDialog(t("setup.rules"), "stack", h("h2", {}, title), limit, list);
  }

  function openOptions() {
    openDialog(t("options.title"), "stack", h("h2", {}, t("options.title")), options.elements);
  }

  /** @param {number} deck */
  async function draw(deck) {
    [sending, shut] = [deck, true];
    show(game);
    const sent = problem.attempt(() => visitor.draw(game, deck)).then(() => (sending = null));
    await Promise.all([sent, pause(DOUBLE_TAP_MS)]);
    shut = false;
    if (stage.element.isConnected) show(game);
  }

  function headingText() {
    if (sending !== null) return t("play.sending");
    if (pacer.hold() === "paused") return t("play.paused");
    const isHeld = pacer.hold() && pacer.backlog() > Number(acting);
    return isHeld ? t("play.held") : turnText(game, visitor.drawsNext(game) && pacer.backlog() <= Number(acting));
  }

  /** The focus follows what there is to press next, so that one key plays a whole game. */
  function showPrompt() {
    const [focused, wasHidden] = [document.activeElement, goOnButton.hidden];
    const drawGoesOn = visitor.drawsNext(game) && pacer.backlog() <= Number(acting);
    goOnButton.hidden = !(speaking || pacer.hold() === "paused" || (pacer.hold() && !drawGoesOn));
    skipButton.hidden = pacer.backlog() <= BACKLOG_WORTH_SKIPPING;
    poemButton.hidden = !pacer.hold() || game.scene.draws.length === 0 || !skipButton.hidden;
    if (wasHidden && !goOnButton.hidden && focused?.matches(".deck")) goOnButton.focus({ preventScroll: true });
    if (prompt.contains(focused) && focused?.matches("[hidden]")) focus();
  }

  /** @param {Game} now */
  function show(now) {
    if (!acting) game = now;
    bar.show(game, headingText(), pacer.hold() === "paused");
    seating.show();
    showPrompt();
    stage.markSending(sending);
    if (!acting) stage.show(game.scene, visitor.drawsNext(game) && pacer.backlog() === 0 && !shut);
  }

  /**
   * Reads a poem out. The next card waits for the reading, unless a clock runs.
   * @param {number} card
   */
  async function readOut(card) {
    if (timed) return void speak(cardOf(card));
    speaking = true;
    await speak(cardOf(card));
    speaking = false;
  }

  return {
    element: h("div", { class: "play" }, stage.element, problem.element),
    show,
    focus,
    close() {
      bar.stop();
      stopSpeaking();
      seating.element.closest("dialog")?.close();
    },
    /** @type {(next: Game, beat: number) => Promise<void>} */
    async animate(next, beat) {
      const before = game.scene;
      const step = next.scene.draws[before.draws.length];
      if (beat > 0 || visitor.made(step)) meet(step.card);
      stopSpeaking();
      // Under a clock, a card that others are queued behind would be cut off at its first words.
      const reading = beat > 0 && options.readsAloud() && (!timed || pacer.backlog() === 1) && readOut(step.card);
      [game, acting, sending] = [next, true, null];
      problem.clear();
      show(game);
      await Promise.all([stage.play(before, next.scene, beat), reading]);
      acting = false;
    },
  };
}
