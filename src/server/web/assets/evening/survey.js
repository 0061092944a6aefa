/**
 * How an evening's games stand on the server. It asks with short requests, since a browser has too few connections to
 * hold one open for each table.
 */
/** @import { GameNow, Standing } from "../api/types.js" */
/** @import { Evening } from "./saved.js" */
import { client, isProblem, Problem } from "../api/client.js";
import { getGame, getStandings } from "../api/routes.js";
import { hasEnded } from "../game/state.js";
import { pause } from "../client/time.js";
import { hasEvening, keptEvening } from "./saved.js";
import { currentMatches, gameIds, nameNow, standingMatches } from "./schedule.js";

/**
 * @typedef {object} Ranking
 * @property {Standing[]} people best first
 * @property {number} uncounted games that were abandoned or interrupted, or that the server does not have
 */

/**
 * @typedef {object} Survey
 * @property {Evening} evening
 * @property {Map<string | null, GameNow | undefined>} games of this round, and each table's latest, by id
 * @property {Ranking} ranking
 * @property {string} basis what the ranking depends on
 */

const LOOK_AGAIN_MS = 2000;
/** When nothing is being played, or nobody is looking. */
const IDLE_MS = 30_000;

/**
 * @param {string} id
 * @param {string} [token]
 */
export function gameIfAny(id, token) {
  return getGame(id, token).catch((error) => (isProblem(error, "not_found") ? undefined : Promise.reject(error)));
}

/**
 * The server goes by the names in the games, so it has a row for each name that a person has had.
 * @param {Evening} evening
 * @param {Standing[]} standings
 */
function underPresentNames(evening, standings) {
  /** @type {Map<string, Standing>} */
  const byName = new Map();
  for (const standing of standings) {
    const name = nameNow(evening, standing.name);
    const sum = byName.get(name) ?? { ...standing, name, games: 0, wins: 0, cards: 0 };
    sum.games += standing.games;
    sum.wins += standing.wins;
    sum.cards += standing.cards;
    sum.ambiguous ||= standing.ambiguous;
    byName.set(name, sum);
  }
  const sign = evening.rules.winner === "fewest" ? -1 : 1;
  /** @type {(a: Standing, b: Standing) => number} */
  const bestFirst = (a, b) => b.wins - a.wins || sign * (b.cards - a.cards);
  const rows = [...byName.values()].sort(bestFirst);
  return rows.map((row) => ({ ...row, rank: 1 + rows.findIndex((other) => bestFirst(other, row) === 0) }));
}

/**
 * @param {Evening} evening
 * @param {string[]} [inPlay] the games that may yet count
 * @returns {Promise<Ranking>}
 */
export async function rankingOf(evening, inPlay = []) {
  const { standings, skipped } = await getStandings(gameIds(standingMatches(evening)));
  const uncounted = skipped.filter(({ game }) => !inPlay.includes(game)).length;
  const people = standings.filter(({ doll }) => !doll);
  return { people: underPresentNames(evening, people), uncounted };
}

/**
 * @param {Evening} evening
 * @param {Survey} [last] whose ranking holds until a game ends
 * @returns {Promise<Survey>}
 */
async function surveyOf(evening, last) {
  const tokens = new Map(evening.tables.map(({ latest }) => [latest.id, latest.token]));
  const ids = [...new Set([...gameIds(currentMatches(evening)), ...tokens.keys()])];
  const found = await Promise.all(ids.map((id) => gameIfAny(id, tokens.get(id))));
  for (const game of found) if (game && hasEnded(game)) client.receipts.witness(game);
  const basis = JSON.stringify([gameIds(evening.matches), evening.people, found.map((game) => game && hasEnded(game))]);
  const inPlay = found.flatMap((game) => (game && !hasEnded(game) ? [game.id] : []));
  const ranking = basis === last?.basis ? last.ranking : await rankingOf(evening, inPlay);
  return { evening, games: new Map(ids.map((id, index) => [id, found[index]])), ranking, basis };
}

/**
 * The matches of this round that have yet to end.
 * @param {Survey} survey
 */
export function unfinished({ evening, games }) {
  return currentMatches(evening).filter(({ id }) => {
    const game = games.get(id);
    return game ? !hasEnded(game) : id === null;
  });
}

/**
 * Keeps telling how the evening stands, across lost connections.
 * @param {(survey: Survey) => void} onNews
 * @param {(trouble: Problem | null) => void} onTrouble
 * @param {AbortSignal} stop
 */
export function watchEvening(onNews, onTrouble, stop) {
  let resting = new AbortController();
  /** @type {Survey | undefined} */
  let last;
  const refresh = () => resting.abort();
  const look = async () => (last = await surveyOf(keptEvening(), last));

  async function follow() {
    while (!stop.aborted && hasEvening()) {
      resting = new AbortController();
      let rest = LOOK_AGAIN_MS;
      try {
        const survey = await look();
        onTrouble(null);
        if (JSON.stringify(survey.evening) !== JSON.stringify(keptEvening())) continue;
        onNews(survey);
        const isWhole = [...survey.games.values()].every(Boolean);
        if (document.hidden || (isWhole && unfinished(survey).length === 0)) rest = IDLE_MS;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        onTrouble(error);
        rest = Math.max(rest, error.retryAfter * 1000);
      }
      await pause(rest, resting.signal);
    }
  }

  for (const event of ["storage", "online", "visibilitychange"]) addEventListener(event, refresh, { signal: stop });
  void follow();
  return { look, refresh };
}
