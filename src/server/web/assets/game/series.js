/** A series as the page counts it. A new round of rock-paper-scissors is no rematch, so this browser links it. */
/** @import { GameNow, Part } from "../api/types.js" */
import { client, persist } from "../api/client.js";
import { tokensFor } from "./tokens.js";

const LONGEST_TALLY = 100;

/** @param {GameNow} game */
export const idBefore = ({ id, rematch_of }) => rematch_of ?? tokensFor(id).follows;

/**
 * The ids of the games up to this one, oldest first. The first may have been erased.
 * @param {GameNow} latest
 */
export async function idsUpTo(latest) {
  const ids = [latest.id];
  let id = idBefore(latest);
  while (id && ids.length < LONGEST_TALLY) {
    ids.unshift(id);
    const game = await client.findGame(id);
    id = game && idBefore(game);
  }
  return ids;
}

/**
 * Keeps telling how a series stands, for as long as this browser may know.
 * @param {GameNow} ended
 * @param {(current: GameNow, part: Part) => void} onNews
 * @param {AbortSignal} stop
 * @returns {Promise<void>}
 */
export async function followSeries(ended, onNews, stop) {
  for await (const part of client.series(ended.id, stop)) {
    const { followedBy } = tokensFor(part.game.id);
    const linked = followedBy && (await persist(() => client.findGame(followedBy)));
    if (linked) return followSeries(linked, onNews, stop);
    onNews(part.game, part);
  }
}
