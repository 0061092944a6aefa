/** The way back to a table. */
import { Problem } from "../api/client.js";
import { getGame } from "../api/routes.js";
import { keepTokens, keptGames, tokensFor } from "./tokens.js";

/** @param {string} id */
async function ifInProgress(id) {
  const { host, guest, joining, over } = tokensFor(id);
  if (over || !(host || guest || joining)) return [];
  try {
    const game = await getGame(id);
    if (game.status === "waiting" || game.status === "playing") return [game];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code !== "not_found") return [];
  }
  keepTokens(id, { over: true });
  return [];
}

/** The unfinished games that this browser made or sat down at, newest first. */
export async function gamesInProgress() {
  const games = await Promise.all(keptGames().map(ifInProgress));
  return games.flat().sort((a, b) => b.created_at.localeCompare(a.created_at));
}
