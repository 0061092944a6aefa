/** The pot, the decks and the seats. The style sheets lay them out in a ring, or in rows on a small screen. */
/** @import { Scene } from "./scene.js" */
import { cardOf } from "../cards/catalogue.js";
import { smallCard } from "../cards/face.js";
import { t } from "../i18n/language.js";
import { fill, h, svg } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";
import { isRepeat } from "../lib/taps.js";
import { directionName, seatName } from "./scene.js";

/** More seats than this do not fit round the table, and are put in a list that scrolls. */
const MOST_SEATS_IN_A_RING = 12;
/** More seats than this may not fit a phone's two rows, which then scroll. */
const MOST_SEATS_IN_ROWS = 6;
const PILES_IN_A_ROW = 6;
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
 * A place in a far row and a near one, clockwise from the near row's left end. A seat is two columns wide.
 * @param {number} place
 * @param {number} count of seats
 */
function inRows(place, count) {
  const far = Math.ceil(count / 2);
  if (place >= 1 && place <= far) return { "--row": 1, "--column": 2 * place - 1 };
  return { "--row": 3, "--column": 2 * ((count - place) % count) + 1 + (count % 2) };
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
 * What sets a seat apart just now, if anything does.
 * @param {Scene} scene
 * @param {number} seat
 */
function seatTags({ seats, misses, forfeited }, seat) {
  return [
    (seats[seat].kept || seats[seat].heldFor) && t("board.away"),
    misses[seat] > 0 && t("board.misses", { count: misses[seat] }),
    forfeited.includes(seat) && t("board.forfeited"),
  ].map((tag) => tag && h("span", {}, tag));
}

/**
 * @param {number} seat
 * @param {number} place clockwise from the seat at the bottom of the screen
 * @param {number} count of seats
 */
function createSeat(seat, place, count) {
  const label = h("span", { class: "seat-name" });
  const pile = createPile(CARDS_SHOWN_IN_A_HAND);
  const tags = h("span", { class: "seat-tags" });
  const position = { ...onRing(place / count, 4), ...inRows(place, count) };
  const element = h("li", { class: "seat", ...position }, label, pile.element, tags);
  return {
    element,
    pile,
    /** @param {Scene} scene */
    show(scene) {
      const { role, kept } = scene.seats[seat];
      const name = seatName(scene, seat);
      const byDoll = role === "doll" || (role === "open" && !kept);
      fill(
        label,
        byDoll && icon("doll"),
        h("bdi", { title: name }, name),
        byDoll && h("span", { class: "unseen" }, ` (${t("role.doll")})`),
      );
      element.setAttribute("aria-current", String(scene.turn === seat));
      pile.show(scene.hands[seat]);
      fill(tags, seatTags(scene, seat));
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
 * Arrowheads on the rim of the mat, between the decks, which point the way that play goes.
 * @param {number} decks
 */
function createCompass(decks) {
  const count = decks > 2 ? decks : 4;
  const arrows = Array.from({ length: count }, (_, gap) =>
    svg("path", { d: "M-4-54 4.6-49.8 -4-45.7 -2-49.9z", transform: `rotate(${((gap + 0.5) * 360) / count})` }),
  );
  const element = h("div", { class: "compass", role: "img" }, svg("svg", { viewBox: "-50 -50 100 100" }, arrows));
  return {
    element,
    /** @param {Scene} scene */
    show(scene) {
      element.setAttribute("aria-label", directionName(scene));
      element.style.setProperty("--direction", String(scene.direction));
    },
  };
}

/** @param {HTMLElement} deck */
const hasCards = (deck) => !deck.classList.contains("empty");

/**
 * The first deck with cards, going round from one.
 * @param {HTMLElement[]} decks
 * @param {number} start
 * @param {number} step
 */
function nextWithCards(decks, start, step) {
  const round = decks.flatMap((_, count) => decks.at((start + count * step) % decks.length) ?? []);
  return round.find(hasCards) ?? round[0];
}

/**
 * Lets arrow keys go round the decks, and keeps a held key from drawing for everyone in turn.
 * @param {HTMLElement[]} decks
 * @param {KeyboardEvent} event
 */
function steerDecks(decks, event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (step) nextWithCards(decks, decks.findIndex((deck) => deck === event.target) + step, step).focus();
  if (step || (event.repeat && event.key === "Enter")) event.preventDefault();
}

/**
 * @param {Scene} opening
 * @param {number} nearSeat the one at the bottom of the screen
 * @param {(deck: number) => void} [onDraw] without it, the decks are only to look at
 */
export function createBoard(opening, nearSeat, onDraw) {
  const seats = opening.seats.map((_, seat, { length }) =>
    createSeat(seat, (seat - nearSeat + length) % length, length),
  );
  const decks = opening.decks.map((_, deck, all) => createDeck(deck, all.length, onDraw));
  const deckElements = decks.map((deck) => deck.element);
  const pot = createPile(CARDS_SHOWN_IN_THE_POT);
  const compass = createCompass(decks.length);
  let lastFocused = 0;
  const focus = () => nextWithCards(deckElements, lastFocused, 1).focus({ preventScroll: true });
  const mat = h(
    "div",
    {
      class: "mat",
      role: "group",
      "aria-label": t("board.decks"),
      "aria-describedby": "turn",
      "--decks": decks.length,
      onkeydown: (event) => steerDecks(deckElements, event),
      onfocusin: (event) => (lastFocused = deckElements.indexOf(event.target)),
    },
    compass.element,
    deckElements,
    h("div", { class: "pot" }, h("span", { class: "pot-name" }, t("board.pot")), pot.element),
  );
  const layout = seats.length > MOST_SEATS_IN_A_RING ? "crowd" : "ring";
  const ring = h(
    "ol",
    { class: "seats", "aria-label": t("board.seats"), tabindex: seats.length > MOST_SEATS_IN_ROWS && 0 },
    seats.map((seat) => seat.element),
  );
  const matRows = Math.ceil((decks.length + 1) / PILES_IN_A_ROW);
  /** @type {number | null} */
  let turn = null;

  /** Not `scrollIntoView`, which would move the page too. */
  function scrollToTurn() {
    if (turn === null) return;
    const { offsetLeft, offsetTop, offsetWidth } = seats[turn].element;
    ring.scrollTo(offsetLeft - (ring.clientWidth - offsetWidth) / 2, offsetTop - ring.clientHeight / 3);
  }

  return {
    element: h("div", { class: `board ${layout}`, "--seats": seats.length, "--mat-rows": matRows }, mat, ring),
    focus,
    /** @param {number | null} deck the one whose draw is on its way to the server */
    markSending: (deck) =>
      deckElements.forEach((element, each) => element.setAttribute("aria-busy", String(each === deck))),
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
      compass.show(scene);
      if (mat.contains(document.activeElement)) focus();
      if (scene.turn !== turn) requestAnimationFrame(scrollToTurn);
      turn = scene.turn;
    },
  };
}
