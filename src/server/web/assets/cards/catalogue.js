/** The 101 cards, fetched once before any page opens. */
/** @import { Card } from "../api/types.js" */
import { getCards } from "../api/routes.js";
import { language } from "../i18n/language.js";

/** @type {Map<number, Card>} */
const catalogue = new Map();

export async function loadCatalogue() {
  for (const card of (await getCards()).cards) catalogue.set(card.number, card);
}

/** @param {number} number */
export function isCard(number) {
  return catalogue.has(number);
}

/** @param {number} number */
export function cardOf(number) {
  const card = catalogue.get(number);
  if (!card) throw new RangeError(`there is no card ${number}`);
  return card;
}

/** Every card but the Tengu. */
export function allPoems() {
  return [...catalogue.values()].filter((card) => card.upper);
}

/** @param {Card} card */
export function poetName(card) {
  return language === "ja" ? card.poet : card.poet_romaji;
}
