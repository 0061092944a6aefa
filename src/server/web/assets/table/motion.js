/** Cards in the air. With reduced motion they stay put, and take the same time about it. */
import { cardOf } from "../cards/catalogue.js";
import { smallCard } from "../cards/face.js";
import { h } from "../lib/dom.js";
import { pause } from "../client/time.js";

const MOST_CARDS_IN_FLIGHT = 8;
const EASING = "cubic-bezier(0.4, 0, 0.2, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} duration */
const isSeen = (duration) => duration > 0 && !reducedMotion.matches;

/**
 * The transform that lays an element, now at `own`, over another.
 * @param {DOMRect} own
 * @param {Element} other
 */
function over(own, other) {
  const target = other.getBoundingClientRect();
  const x = target.x + target.width / 2 - (own.x + own.width / 2);
  const y = target.y + target.height / 2 - (own.y + own.height / 2);
  return `translate(${x}px, ${y}px) scale(${target.height / own.height})`;
}

/**
 * Brings a two-sided card from a deck to its own place, turning it face up on the way.
 * @param {Element} card
 * @param {Element} deck
 * @param {number} duration
 */
export function turnOver(card, deck, duration) {
  if (isSeen(duration)) {
    const start = over(card.getBoundingClientRect(), deck);
    const transform = [`${start} rotateY(180deg)`, "translate(0, 0) scale(1) rotateY(0deg)"];
    card.animate({ transform }, { duration, easing: EASING });
  }
  return pause(duration);
}

/**
 * Sends cards from one place to another, one close behind the other.
 * @param {number[]} numbers
 * @param {Element} from
 * @param {Element} to
 * @param {number} duration
 */
export async function fly(numbers, from, to, duration) {
  if (!isSeen(duration)) return pause(duration);
  const cards = numbers.slice(-MOST_CARDS_IN_FLIGHT).map((number) => smallCard(cardOf(number)));
  const sky = h("div", { class: "sky" }, cards);
  document.body.append(sky);
  const gap = duration / (2 * MOST_CARDS_IN_FLIGHT);
  const routes = cards.map((card) => [from, to].map((end) => over(card.getBoundingClientRect(), end)));
  cards.forEach((card, index) => {
    const [start, end] = routes[index];
    card.animate([{ transform: start }, { transform: end }], {
      duration: duration - gap * (cards.length - 1),
      delay: gap * index,
      easing: EASING,
      fill: "both",
    });
  });
  await pause(duration);
  sky.remove();
}
