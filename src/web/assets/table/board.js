/** The pot, the decks in a circle round it, and the seats round them. */
/** @import { Scene } from "./scene.js" */
import { cardOf } from "../cards/catalogue.js";
import { smallCard } from "../cards/face.js";
import { t } from "../i18n/language.js";
import { isRepeat } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";
import { seatName } from "./scene.js";

/** More seats than this do not fit round a phone's table, and are listed beneath it. */
const MOST_SEATS_IN_A_RING = 12;
const CARDS_SHOWN_IN_A_HAND = 4;
const CARDS_SHOWN_IN_THE_POT = 3;

/**
 * A point on a ring that runs clockwise from the bottom, as `--x` and `--y` from -1 to 1.
 * @param {number} share of the way round
 * @param {number} squareness 2 for a circle; more pushes the ring into the corners
 */
function onRing(share, squareness) {
  const [x, y] = [-Math.sin(2 * Math.PI * share), Math.cos(2 * Math.PI * share)];
  const radius = (Math.abs(x) ** squareness + Math.abs(y) ** squareness) ** (-1 / squareness);
  return { "--x": (x * radius).toFixed(3), "--y": (y * radius).toFixed(3) };
}

/**
 * The newest cards of a pile, face up, and its size.
 * @param {number} shown
 */
function createPile(shown) {
  const cards = h("span", { class: "pile-cards" });
  const count = h("b", { class: "count", "aria-hidden": "true" });
  const spoken = h("span", { class: "unseen" });
  let onView = "";
  return {
    cards,
    element: h("span", { class: "pile" }, cards, count, spoken),
    /** @param {number[]} pile */
    show(pile) {
      count.textContent = String(pile.length);
      spoken.textContent = t("common.cards", { count: pile.length });
      const newest = pile.slice(-shown);
      if (String(newest) !== onView)
        fill(
          cards,
          newest.map((number) => smallCard(cardOf(number))),
        );
      onView = String(newest);
    },
  };
}

/**
 * @param {number} seat
 * @param {number} share of the way round the table
 */
function createSeat(seat, share) {
  const label = h("span", { class: "seat-name" });
  const pile = createPile(CARDS_SHOWN_IN_A_HAND);
  const element = h("li", { class: "seat", ...onRing(share, 4) }, label, pile.element);
  return {
    element,
    pile,
    /** @param {Scene} scene */
    show(scene) {
      const { role } = scene.seats[seat];
      const name = seatName(scene, seat);
      const byDoll = role === "doll" || role === "open";
      fill(
        label,
        byDoll && icon("doll"),
        h("bdi", { title: name }, name),
        byDoll && h("span", { class: "unseen" }, ` (${t("role.doll")})`),
      );
      element.setAttribute("aria-current", String(scene.turn === seat));
      pile.show(scene.hands[seat]);
    },
  };
}

/**
 * @param {number} deck
 * @param {number} decks how many there are
 * @param {((deck: number) => void) | undefined} onDraw
 */
function createDeck(deck, decks, onDraw) {
  const count = h("b", { class: "count" });
  const attributes = { class: "deck card-back", ...onRing(0.5 + deck / decks, 2) };
  const element = onDraw
    ? h("button", { ...attributes, type: "button" }, count)
    : h("div", { ...attributes, role: "img" }, count);
  element.addEventListener("click", (event) => {
    if (isRepeat(/** @type {MouseEvent} */ (event))) return;
    if (element.getAttribute("aria-disabled") === "false") onDraw?.(deck);
  });
  return {
    element,
    /**
     * @param {number} size
     * @param {boolean} mayDraw
     */
    show(size, mayDraw) {
      count.textContent = String(size);
      element.style.setProperty("--size", String(size));
      element.classList.toggle("empty", size === 0);
      element.setAttribute("aria-label", t("board.deck", { number: deck + 1, count: size }));
      // Not `disabled`, which would drop the keyboard's focus at every turn.
      if (onDraw) element.setAttribute("aria-disabled", String(!mayDraw || size === 0));
    },
  };
}

/**
 * Lets arrow keys go round the decks, and keeps a held key from drawing for everyone in turn.
 * @param {HTMLElement[]} decks
 * @param {KeyboardEvent} event
 */
function steerDecks(decks, event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (step) decks.at((decks.findIndex((deck) => deck === event.target) + step) % decks.length)?.focus();
  if (step || (event.repeat && event.key === "Enter")) event.preventDefault();
}

/**
 * @param {Scene} opening
 * @param {number} nearSeat the one at the bottom of the screen
 * @param {(deck: number) => void} [onDraw] without it, the decks are only to look at
 */
export function createBoard(opening, nearSeat, onDraw) {
  const seats = opening.seats.map((_, seat, all) => createSeat(seat, (seat - nearSeat) / all.length));
  const decks = opening.decks.map((_, deck, all) => createDeck(deck, all.length, onDraw));
  const deckElements = decks.map((deck) => deck.element);
  const pot = createPile(CARDS_SHOWN_IN_THE_POT);
  const mat = h(
    "div",
    {
      class: "mat",
      role: "group",
      "aria-label": t("board.decks"),
      "aria-describedby": "turn",
      "--decks": decks.length,
      onkeydown: (event) => steerDecks(deckElements, event),
    },
    deckElements,
    h("div", { class: "pot" }, h("span", { class: "pot-name" }, t("board.pot")), pot.element),
  );
  const layout = seats.length > MOST_SEATS_IN_A_RING ? "crowd" : "ring";
  const ring = h(
    "ol",
    { class: "seats", "aria-label": t("board.seats") },
    seats.map((seat) => seat.element),
  );
  return {
    element: h("div", { class: `board ${layout}`, "--seats": seats.length }, mat, ring),
    /** @param {number} deck */
    deckElement: (deck) => deckElements[deck],
    /** @param {number | null} owner a seat, or `null` for the pot */
    pileElement: (owner) => (owner === null ? pot : seats[owner].pile).cards,
    /**
     * @param {Scene} scene
     * @param {boolean} [mayDraw]
     */
    show(scene, mayDraw = false) {
      decks.forEach((deck, index) => deck.show(scene.decks[index], mayDraw));
      for (const seat of seats) seat.show(scene);
      pot.show(scene.pot);
    },
  };
}
