/** The board and the spotlight together, for a live game and for a replay alike. */
/** @import { Scene } from "./scene.js" */
/** @import { Extras } from "./spotlight.js" */
import { cardOf } from "../cards/catalogue.js";
import { preload } from "../cards/face.js";
import { h } from "../lib/dom.js";
import { createBoard } from "./board.js";
import { fly, turnOver } from "./motion.js";
import { announcement, give, lift, take } from "./scene.js";
import { createSpotlight } from "./spotlight.js";

/** The parts of a draw, in beats. */
const TURNING = 0.32;
const TO_HAND = 0.2;
const TRANSFER = 0.45;
/** More transfers than this share the time that this many would take. */
const TRANSFERS_AT_LEISURE = 3;
const ANNOUNCEMENTS_KEPT = 4;

/**
 * @typedef {object} Surroundings
 * @property {HTMLElement} above the board, with a heading whose id is `turn`
 * @property {HTMLElement} [below] the board
 * @property {number} [nearSeat]
 * @property {(deck: number) => void} [onDraw]
 */

/**
 * @param {Scene} opening
 * @param {Surroundings & Extras} options
 */
export function createStage(opening, { above, below, nearSeat = 0, onDraw, ...extras }) {
  const board = createBoard(opening, nearSeat, onDraw);
  const spotlight = createSpotlight(opening, extras);
  const log = h("div", { class: "unseen", role: "log" });
  /** Goes up with every change of scene, so that a draw still in the air knows to stop. */
  let shot = 0;

  /**
   * The stages of the draw between two scenes, each lasting until its promise resolves.
   * @param {Scene} before
   * @param {Scene} after
   * @param {number} beat
   */
  function* movements(before, after, beat) {
    const { seat, deck, card, transfers } = after.draws[before.draws.length];
    preload(cardOf(card));
    let scene = lift(before, deck);
    board.show(scene);
    spotlight.show(after);
    yield turnOver(spotlight.card, board.deckElement(deck), TURNING * beat);
    yield fly([card], spotlight.card, board.pileElement(seat), TO_HAND * beat);
    scene = give(scene, { to: seat, cards: [card] });
    const duration = TRANSFER * beat * Math.min(1, TRANSFERS_AT_LEISURE / transfers.length);
    for (const transfer of transfers) {
      scene = take(scene, transfer);
      board.show(scene);
      yield fly(transfer.cards, board.pileElement(transfer.from), board.pileElement(transfer.to), duration);
      scene = give(scene, transfer);
    }
    board.show(after);
  }

  /** @param {string} text for screen readers */
  function announce(text) {
    log.append(h("p", {}, text));
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
  }

  return {
    element: h(
      "div",
      { class: "stage" },
      h("div", { class: "floor" }, above, board.element),
      spotlight.element,
      below,
      log,
    ),
    announce,
    focusDecks: board.focus,
    markSending: board.markSending,

    /**
     * @param {Scene} scene
     * @param {boolean} [mayDraw]
     */
    show(scene, mayDraw) {
      shot += 1;
      board.show(scene, mayDraw);
      spotlight.show(scene);
    },

    /**
     * Acts out the one draw between two scenes.
     * @param {Scene} before
     * @param {Scene} after
     * @param {number} beat
     */
    async play(before, after, beat) {
      const own = ++shot;
      announce(announcement(after));
      for (const movement of movements(before, after, beat)) {
        await movement;
        if (own !== shot) return;
      }
    },
  };
}
