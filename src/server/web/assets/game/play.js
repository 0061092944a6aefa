/** The view of a game in progress. */
/** @import { Words } from "../i18n/language.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Pacer } from "./pacer.js" */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { isProblem } from "../api/client.js";
import { cardOf } from "../cards/catalogue.js";
import { needsTap, speak, stopSpeaking } from "../cards/speech.js";
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { meet } from "../learn/progress.js";
import { button, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { READABLE_BEAT } from "../table/pace.js";
import { seatName } from "../table/scene.js";
import { createStage } from "../table/stage.js";
import { newsOf } from "./next-game.js";
import { createOptions } from "./options.js";
import { createSeating } from "./seating.js";
import { followSeries } from "./series.js";
import { hasEnded } from "./state.js";
import { tallyOf } from "./tally.js";
import { chosenNote, termsOf } from "./terms.js";
import { createTurnBar } from "./turn-bar.js";
import { abandonButton, peopleAt } from "./warnings.js";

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
  const terms = termsOf(game);
  const bar = createTurnBar(feed, visitor, { title: terms.title, onJoin: openSeating, onPause: togglePause });
  const goOnButton = button(readable("play.goOn"), () => hurry(pacer.goOn), "primary");
  const skipButton = button(readable("play.skip"), () => hurry(pacer.skip));
  const listenButton = button(readable("speech.tap"), listen);
  const prompt = h("div", { class: "actions prompt" }, goOnButton, listenButton, skipButton);
  const abandon = abandonButton(abandonOrSkip, "small");
  const toEnd = button(t("play.toEnd"), () => hurry(pacer.skip), "small");
  const tools = h(
    "div",
    { class: "tools table-tools" },
    button(t("board.seats"), openSeating, "small"),
    button(t("setup.rules"), openRules, "small"),
    button(t("options.title"), openOptions, "small"),
    visitor.isHost() && [abandon, toEnd],
  );
  const stage = createStage(game.scene, {
    above: bar.element,
    below: tools,
    prompt,
    intro: h("div", { class: "stack" }, terms.dolls, terms.list),
    nearSeat: visitor.guestSeat(),
    onDraw: draw,
    onOpen: pacer.waitFor,
  });
  /** @type {number | null} the deck of a draw that the server has yet to tell of */
  let sending = null;
  /** @type {number | null} the seat whose draw is being acted out */
  let acting = null;
  /** Whether the last tap came after its turn, which the draws that follow at once must not hide. */
  let wasLate = false;
  /** @type {AbortController | undefined} */
  let followingSeries;
  let news = "";

  const isPaused = () => pacer.hold() === "paused";
  /** Whether the turn is this screen's, with no card left to show but the one in the air. */
  const drawsNext = () => visitor.drawsNext(game) && pacer.backlog() === Number(acting !== null) && !isPaused();
  /** The heading and the decks both follow this, so they cannot disagree. */
  const mayDraw = () => drawsNext() && acting === null && sending === null;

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
    if (isPaused()) pacer.goOn();
    else pacer.pause();
  }

  function listen() {
    for (const { card } of game.scene.draws.slice(-1)) void pacer.waitFor(speak(cardOf(card)));
    listenButton.hidden = true;
    focus();
  }

  /** Dolls may have finished the game while the question was open. */
  function abandonOrSkip() {
    return problem.attempt(() =>
      visitor.abandon().catch((error) => (isProblem(error, "game_over") ? hurry(pacer.skip) : Promise.reject(error))),
    );
  }

  function openSeating() {
    openDialog(t("board.seats"), "wide stack roomy", seating.element, tallyOf(feed.now()));
  }

  function openRules() {
    const { title, limit, dolls, list } = termsOf(game);
    openDialog(t("setup.rules"), "stack", h("h2", {}, title), chosenNote(game), limit, dolls, list);
  }

  function openOptions() {
    openDialog(t("options.title"), "stack", h("h2", {}, t("options.title")), options.elements);
  }

  /** @param {number} deck */
  async function draw(deck) {
    sending = deck;
    show(game);
    await problem.attempt(async () => {
      try {
        await visitor.draw(deck, game.version);
      } catch (error) {
        wasLate = isProblem(error, "timed_out");
        throw error;
      }
    });
    sending = null;
    if (stage.element.isConnected) show(game);
  }

  /** @returns {Words} why the screen stands still, or that people elsewhere are waiting for it */
  function holdWords() {
    const latest = feed.latest();
    const [here, { turn }] = [visitor.seatsIn(latest), latest.scene];
    const isAwaited = turn !== null && here.includes(turn) && peopleAt(latest).length > here.length;
    if (isAwaited) return ["play.awaited", { name: seatName(latest.scene, turn) }];
    return [isPaused() ? "play.paused" : "play.held"];
  }

  /** @returns {Words} */
  function headingWords() {
    const { scene } = game;
    if (sending !== null) return ["play.sending"];
    if (acting !== null) return ["play.turning", { name: seatName(scene, acting) }];
    if (isPaused() || (pacer.hold() && pacer.backlog() > 0)) return holdWords();
    if (scene.turn === null) return ["play.lastCard"];
    const name = seatName(scene, scene.turn);
    if (scene.seats[scene.turn].kept) return [mayDraw() ? "play.drawForAway" : "play.away", { name }];
    return [mayDraw() ? "play.yourTurn" : "play.turn", { name }];
  }

  /** The focus follows what there is to press next, so that one key plays a whole game. */
  function showPrompt() {
    const [focused, wasHidden] = [document.activeElement, goOnButton.hidden];
    goOnButton.hidden = !(pacer.hold() || pacer.isReading()) || drawsNext();
    skipButton.hidden = pacer.backlog() <= BACKLOG_WORTH_SKIPPING;
    listenButton.hidden = !(options.readsAloud() && needsTap());
    if (wasHidden && !goOnButton.hidden && focused?.matches(".deck")) goOnButton.focus({ preventScroll: true });
    if (prompt.contains(focused) && focused?.matches("[hidden]")) focus();
  }

  /** The last card may stay on view for longer than it takes the host to play again. */
  function watchForNextGame() {
    if (followingSeries || !hasEnded(feed.latest())) return;
    followingSeries = new AbortController();
    /** @type {Parameters<typeof followSeries>[1]} */
    const tell = (current, part) => {
      news = current.id !== game.id && part.role !== "none" ? newsOf(part) : "";
      show(game);
    };
    // The ending asks again, and tells of any failure.
    followSeries(feed.now(), tell, followingSeries.signal).catch(() => {});
  }

  /** @param {Game} now */
  function show(now) {
    if (acting === null) game = now;
    bar.show(game, { words: headingWords(), isPaused: isPaused(), isCurrent: pacer.backlog() === 0, news });
    watchForNextGame();
    seating.show();
    showPrompt();
    abandon.hidden = hasEnded(feed.latest());
    toEnd.hidden = !abandon.hidden;
    stage.markSending(sending);
    if (acting === null) stage.show(game.scene, mayDraw());
  }

  return {
    element: h("div", { class: "play" }, stage.element, problem.element),
    show,
    focus,
    close() {
      followingSeries?.abort();
      bar.stop();
      stopSpeaking();
      seating.element.closest("dialog")?.close();
    },
    /** @type {(next: Game, beat: number) => Promise<void>} */
    async animate(next, beat) {
      const before = game.scene;
      const step = next.scene.draws[before.draws.length];
      if (beat >= READABLE_BEAT || visitor.made(step)) meet(step.card);
      stopSpeaking();
      // Under a clock, a card that others are queued behind would be cut off at its first words.
      if (beat > 0 && options.readsAloud() && (!timed || pacer.backlog() === 1))
        void pacer.waitFor(speak(cardOf(step.card)));
      [game, acting, sending] = [next, step.seat, null];
      wasLate &&= step.by === "timeout" || step.by === "doll";
      if (!wasLate) problem.clear();
      show(game);
      await stage.play(before, next.scene, beat);
      acting = null;
    },
  };
}
