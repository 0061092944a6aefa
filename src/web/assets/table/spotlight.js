/** The card just turned, what it did, its poem, and the cards before it. */
/** @import { Scene } from "./scene.js" */
import { cardOf, poetName } from "../cards/catalogue.js";
import { cardFace, smallCard } from "../cards/face.js";
import { openCard, reading } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { narrate } from "./narration.js";

const EARLIER_CARDS = 7;

/** @param {Scene} scene */
function earlierCards({ draws }) {
  const cards = draws
    .slice(-1 - EARLIER_CARDS, -1)
    .map((draw) => cardOf(draw.card))
    .reverse();
  const buttons = cards.map((card) =>
    h(
      "button",
      { type: "button", class: "card-button", "aria-label": poetName(card), onclick: () => openCard(card) },
      smallCard(card),
    ),
  );
  return buttons.length > 0 && [h("h2", {}, t("spotlight.earlier")), h("div", { "--slots": EARLIER_CARDS }, buttons)];
}

/** @param {{note?: HTMLElement, intro?: HTMLElement}} extras */
export function createSpotlight({ note, intro }) {
  const card = h("div", { class: "turned" });
  const story = h("p", { class: "story" });
  const words = h("div", { class: "spotlight-words" });
  const earlier = h("div", { class: "earlier" });
  /** @type {Scene["draws"] | undefined} */
  let onView;
  return {
    card,
    element: h(
      "section",
      { class: "spotlight", "aria-label": t("spotlight.label") },
      note,
      card,
      story,
      words,
      earlier,
    ),
    /** @param {Scene} scene */
    show(scene) {
      if (scene.draws === onView) return;
      onView = scene.draws;
      const draw = scene.draws.at(-1);
      const { headline, outcome } = draw
        ? narrate(scene, draw)
        : { headline: t("spotlight.ready"), outcome: t("spotlight.hint") };
      fill(card, h("span", { class: "card-back" }), draw && cardFace(cardOf(draw.card)));
      fill(story, h("strong", {}, headline), " ", h("span", {}, outcome));
      fill(words, draw ? reading(cardOf(draw.card)) : intro);
      fill(earlier, earlierCards(scene));
    },
  };
}
