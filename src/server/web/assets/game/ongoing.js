/** The way back to a table. */
import { Problem } from "../api/client.js";
import { currentGame, findGame, partIn } from "./series.js";
import { hasEnded } from "./state.js";
import { bestToken, keepTokens, keptGames, tokensFor } from "./tokens.js";

/** For this long, the home page asks whether a game that it was a guest at has been played again. */
const REMATCH_EXPECTED_MS = 30 * 24 * 3600 * 1000;

/** @param {string} id of a game, which leads to the current one of its series */
async function ifInProgress(id) {
  const { host, joining, over } = tokensFor(id);
  if (over || !(bestToken(id) || joining)) return [];
  const own = await findGame(id);
  if (!own) {
    keepTokens(id, { over: true });
    return [];
  }
  const current = await currentGame(own);
  const part = await partIn(current);
  const isAwaited = part && !host && current === own && Date.now() - Date.parse(own.created_at) < REMATCH_EXPECTED_MS;
  // The operator may yet let an interrupted game go on.
  if (hasEnded(own) && !own.interrupted && !isAwaited) keepTokens(id, { over: true });
  return !hasEnded(current) && (part || joining) ? [current] : [];
}

/** The unfinished games that this browser made, sat down at or has a seat held at, newest first. */
export async function gamesInProgress() {
  const asked = keptGames().map((id) =>
    ifInProgress(id).catch((error) => (error instanceof Problem ? [] : Promise.reject(error))),
  );
  const games = new Map((await Promise.all(asked)).flat().map((game) => [game.id, game]));
  return [...games.values()].sort((a, b) => b.created_at.localeCompare(a.created_at));
}
