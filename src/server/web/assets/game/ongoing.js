/** The way back to a table. */
/** @import { Part } from "../api/types.js" */
import { client, isProblem, Problem } from "../api/client.js";
import { hasEnded } from "./state.js";
import { keepTokens, keptGames, tokensFor } from "./tokens.js";

/** For this long, the home page asks whether a game with guests has been played again. */
const REMATCH_EXPECTED_MS = 30 * 24 * 3600 * 1000;

/**
 * Whether more may come of the newest game of a series.
 * @param {Part} part
 */
function mayGoOn({ game, role }) {
  // The operator may yet let an interrupted game go on.
  if (!hasEnded(game) || game.interrupted) return true;
  const hasGuests = game.reserved.length > 0 || game.seats.some((seat) => seat.role === "guest");
  return role !== "none" && hasGuests && Date.now() - Date.parse(game.created_at) < REMATCH_EXPECTED_MS;
}

/** @param {string} id of a game, which leads to the current one of its series */
async function ifInProgress(id) {
  const { joining, over } = tokensFor(id);
  if (over || !(client.tokens.best(id) || joining)) return [];
  try {
    const part = await client.me(id);
    const isLater = part.game.id !== id;
    // The client has kept the later game's token, so that game will be asked after in place of this one.
    if (isLater || !mayGoOn(part)) keepTokens(id, { over: true });
    // Someone who has lost their seat can still take one while their game lasts.
    const belongs = part.role !== "none" || !isLater;
    return belongs && !hasEnded(part.game) ? [part] : [];
  } catch (error) {
    if (isProblem(error, "not_found")) keepTokens(id, { over: true });
    if (error instanceof Problem) return [];
    throw error;
  }
}

/** This browser's part in each unfinished game that it made, sat down at or has a seat held at, newest first. */
export async function gamesInProgress() {
  const found = (await Promise.all(keptGames().map(ifInProgress))).flat();
  const parts = new Map(found.map((part) => [part.game.id, part]));
  return [...parts.values()].sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
}
