/** The sets in which the poems are learnt. */
import { allPoems } from "../cards/catalogue.js";
import { isDue } from "./memory.js";
import { readProgress } from "./progress.js";

/** The first is the seven poems that their first syllable gives away. The colours share out all hundred. */
export const SETS = /** @type {const} */ (["first", "blue", "pink", "yellow", "green", "orange"]);

/** @typedef {(typeof SETS)[number]} SetName */

/** @param {string} set one of `SETS`, or `due` */
export function poemsIn(set) {
  if (set === "first") return allPoems().filter((card) => card.kimariji?.length === 1);
  if (set !== "due") return allPoems().filter((card) => card.colour === set);
  const { progress } = readProgress();
  return allPoems().filter((card) => isDue(progress[card.number]));
}
