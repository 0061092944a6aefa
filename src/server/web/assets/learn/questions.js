/** What a quiz asks, and which wrong cards it lays beside the right one. */
/** @import { Card } from "../api/types.js" */
import { allPoems, cardOf } from "../cards/catalogue.js";
import { byUrgency, readProgress } from "./progress.js";

/** About a minute's worth. There is no clock, which would shut out slow readers. */
const QUESTIONS = 7;
const CHOICES = 4;

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  const lots = items.map((item) => ({ item, lot: Math.random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** @param {number[]} numbers of poems */
export function poemsToAsk(numbers) {
  return byUrgency(shuffled(numbers), readProgress().progress).slice(0, QUESTIONS).map(cardOf);
}

/** @type {(a: string | null, b: string | null) => number} */
const sharedOpening = (a, b) => [...(a ?? "")].findIndex((kana, index) => kana !== b?.[index]);

/**
 * Players mix up poems that open alike, and grabbing cards that do. The poem that opens most alike is always there.
 * @param {Card} card
 */
export function choicesFor(card) {
  const others = shuffled(allPoems().filter((other) => other !== card));
  /** @param {"kimariji" | "torifuda"} part */
  const mostAlike = (part) =>
    [...others].sort((a, b) => sharedOpening(card[part], b[part]) - sharedOpening(card[part], a[part]));
  const twins = mostAlike("kimariji").filter((other) => sharedOpening(card.kimariji, other.kimariji) > 0);
  const choices = new Set([card, ...twins.slice(0, 1), ...mostAlike("torifuda")]);
  return shuffled([...choices].slice(0, CHOICES));
}
