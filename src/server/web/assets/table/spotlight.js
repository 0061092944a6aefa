/** The card just turned, what it did, its poem, and the cards before it. */
/** @import { Step } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
import { cardOf, poetName } from "../cards/catalogue.js";
import { cardFace, smallCard } from "../cards/face.js";
import { openCard, reading } from "../cards/reading.js";
import { lines, meaning, READABLE } from "../cards/verses.js";
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { meet } from "../learn/progress.js";
import { fill, h } from "../lib/dom.js";
import { storyOf } from "./story.js";

const EARLIER_CARDS = 7;

/**
 * The latest draws, newest first. A button lasts as long as its draw is listed, and so keeps the focus.
 * @param {(draw: Step) => Promise<unknown>} open
 */
function createEarlierCards(open) {
  const row = h("div");
  const element = h("div", { class: "earlier" }, h("h2", {}, t("spotlight.earlier")), row);
  /** @type {Map<Step, HTMLElement>} */
  let buttons = new Map();
  /** @param {Step} draw whose button may have gone */
  const refocus = (draw) => (buttons.get(draw) ?? [...buttons.values()].at(-1))?.focus({ preventScroll: true });

  /** @param {Step} draw */
  function buttonFor(draw) {
    const card = cardOf(draw.card);
    const onclick = () => open(draw).then(() => refocus(draw));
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

/**
 * The poem's sounds and its meaning, for a screen with no room for more.
 * @param {number} number
 */
function poemInBrief(number) {
  const card = cardOf(number);
  return card.upper ? [lines(card, READABLE), meaning(card)] : [t("card.tengu")];
}

/**
 * @typedef {object} Extras
 * @property {HTMLElement} [note] on the card just turned
 * @property {HTMLElement} [prompt] with what that card did
 * @property {HTMLElement} [intro] in place of a poem, until the first card
 * @property {(closed: Promise<unknown>) => void} [onOpen] when someone opens a card to read it
 */

/**
 * @param {Scene} opening
 * @param {Extras} extras
 */
export function createSpotlight(opening, { note, prompt, intro, onOpen }) {
  let scene = opening;
  /** @type {Scene["draws"] | undefined} */
  let onView;
  const openLatest = () => scene.draws.slice(-1).forEach(open);
  const card = h("span", { class: "turned" });
  const opener = h("button", { type: "button", class: "card-button", "aria-label": t("spotlight.open") }, card);
  opener.addEventListener("click", openLatest);
  const slot = h("p", { class: "card-slot" }, readable("spotlight.slot"));
  const story = h("p", { class: "story readable" });
  const brief = h("div", { class: "poem-in-brief", onclick: openLatest });
  const words = h("div", { class: "spotlight-words" });
  const earlier = createEarlierCards(open);

  /** @param {Step} draw */
  function open(draw) {
    const dialog = openCard(cardOf(draw.card), h("p", { class: "note readable" }, storyOf(scene, draw)));
    const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
    meet(draw.card);
    onOpen?.(closed);
    return closed;
  }

  return {
    card,
    element: h(
      "section",
      { class: "spotlight", "aria-label": t("spotlight.label") },
      note,
      h("div", { class: "latest" }, slot, opener, h("div", { class: "telling" }, story, prompt)),
      brief,
      words,
      earlier.element,
    ),
    /** @param {Scene} now */
    show(now) {
      scene = now;
      if (scene.draws === onView) return;
      onView = scene.draws;
      const draw = onView.at(-1);
      opener.hidden = brief.hidden = !draw;
      slot.hidden = Boolean(draw);
      fill(card, draw && [h("span", { class: "card-back" }), cardFace(cardOf(draw.card))]);
      fill(story, draw ? storyOf(scene, draw) : readable("spotlight.ready"));
      story.style.setProperty("--length", String(new TextEncoder().encode(story.textContent).length));
      fill(brief, draw && poemInBrief(draw.card));
      fill(words, draw ? reading(cardOf(draw.card)) : intro);
      earlier.show(onView);
    },
  };
}
