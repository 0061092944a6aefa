/** The card just turned, what it did, its poem, and the cards before it. */
/** @import { Step } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
import { cardOf, poetName } from "../cards/catalogue.js";
import { cardFace, smallCard } from "../cards/face.js";
import { openCard, reading } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";

const EARLIER_CARDS = 7;

/** The latest draws, newest first. A button lasts as long as its draw is listed, and so keeps the focus. */
function createEarlierCards() {
  const row = h("div", { "--slots": EARLIER_CARDS });
  const element = h("div", { class: "earlier" }, h("h2", {}, t("spotlight.earlier")), row);
  /** @type {Map<Step, HTMLElement>} */
  let buttons = new Map();
  /** @param {Step} draw whose button may have gone */
  const refocus = (draw) => (buttons.get(draw) ?? [...buttons.values()].at(-1))?.focus({ preventScroll: true });

  /** @param {Step} draw */
  function buttonFor(draw) {
    const card = cardOf(draw.card);
    const onclick = () =>
      openCard(card, h("p", { class: "note" }, draw.text)).addEventListener("close", () => refocus(draw));
    return h(
      "button",
      { type: "button", class: "card-button", "aria-label": poetName(card), onclick },
      smallCard(card),
    );
  }

  return {
    element,
    /** @param {Step[]} draws */
    show(draws) {
      const old = buttons;
      const focused = [...old].find(([, button]) => button === document.activeElement);
      const listed = draws.slice(-1 - EARLIER_CARDS, -1).reverse();
      buttons = new Map(listed.map((draw) => [draw, old.get(draw) ?? buttonFor(draw)]));
      for (const [draw, button] of old) if (!buttons.has(draw)) button.remove();
      [...buttons.values()].forEach((button, slot) => {
        if (row.children[slot] !== button) row.insertBefore(button, row.children[slot] ?? null);
      });
      element.hidden = listed.length === 0;
      if (focused) refocus(focused[0]);
    },
  };
}

/** @param {{note?: HTMLElement, prompt?: HTMLElement, intro?: HTMLElement}} extras */
export function createSpotlight({ note, prompt, intro }) {
  const card = h("div", { class: "turned" });
  const story = h("p", { class: "story" });
  const words = h("div", { class: "spotlight-words" });
  const earlier = createEarlierCards();
  /** @type {Scene["draws"] | undefined} */
  let onView;
  return {
    card,
    element: h(
      "section",
      { class: "spotlight", "aria-label": t("spotlight.label") },
      note,
      card,
      h("div", { class: "telling" }, story, prompt),
      words,
      earlier.element,
    ),
    /** @param {Scene} scene */
    show({ draws }) {
      if (draws === onView) return;
      onView = draws;
      const draw = draws.at(-1);
      const text = draw?.text ?? t("spotlight.ready");
      fill(card, h("span", { class: "card-back" }), draw && cardFace(cardOf(draw.card)));
      story.textContent = text;
      story.style.setProperty("--length", String(new TextEncoder().encode(text).length));
      fill(words, draw ? reading(cardOf(draw.card)) : intro);
      earlier.show(draws);
    },
  };
}
