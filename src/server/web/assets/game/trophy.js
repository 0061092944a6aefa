/** The winner's picture: the cards that did most for them, on a golden fan. */
/** @import { Step } from "../api/types.js" */
/** @import { Outcome } from "./outcome.js" */
import { cardOf } from "../cards/catalogue.js";
import { cardFace } from "../cards/face.js";
import { served } from "../lib/addresses.js";
import { h } from "../lib/dom.js";

const CARDS = 3;
const PETALS = 18;

/** @param {Step} step */
function cardsGained({ seat, transfers }) {
  return transfers.reduce(
    (sum, { from, to, cards }) => sum + (Number(to === seat) - Number(from === seat)) * cards.length,
    0,
  );
}

/** @param {Outcome} outcome */
export function trophy({ scene, result }) {
  if (!result) return null;
  const order = scene.rules.winner === "most" ? -1 : 1;
  const theirs = scene.draws.filter(({ seat }) => result.winners.includes(seat));
  const luckiest = theirs.sort((a, b) => order * (cardsGained(a) - cardsGained(b))).slice(0, CARDS);
  const petals = Array.from({ length: PETALS }, (_, index) =>
    h("i", { "--at": index / PETALS, "--lot": Math.random() }),
  );
  return h(
    "div",
    { class: "trophy", "aria-hidden": "true" },
    h("div", { class: "petals" }, petals),
    h("img", { src: served("/assets/art/fan.svg"), alt: "" }),
    h(
      "div",
      { class: "fan" },
      luckiest.map(({ card }) => cardFace(cardOf(card))),
    ),
  );
}
