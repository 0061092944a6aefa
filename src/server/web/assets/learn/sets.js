/** The sets in which the poems are learnt. */
/** @import { Card } from "../api/types.js" */
import { allPoems } from "../cards/catalogue.js";

/** The first is the seven poems that their first syllable gives away. The colours share out all hundred. */
export const SETS = /** @type {const} */ (["first", "blue", "pink", "yellow", "green", "orange"]);

/**
 * @param {Card} card
 * @param {string} set
 */
export function isInSet(card, set) {
  return set === "first" ? card.kimariji?.length === 1 : card.colour === set;
}

/** @param {string} set */
export function numbersIn(set) {
  return allPoems().flatMap((card) => (isInSet(card, set) ? card.number : []));
}
