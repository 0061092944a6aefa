/**
 * Games that tables have gone on to without this copy of the evening, as when a file that was saved earlier is opened.
 */
/** @import { GameNow } from "../api/types.js" */
/** @import { Hosted, Player } from "./saved.js" */
/** @import { Survey } from "./survey.js" */
import { rematchGame } from "../api/routes.js";
import { hasEnded } from "../game/state.js";
import { likeness } from "./names.js";
import { abandon } from "./rounds.js";
import { changeEvening, LIMITS } from "./saved.js";
import { currentMatches, currentRound, peopleAmong } from "./schedule.js";

/** @typedef {{table: number, hosted: Hosted, players: Player[]}} Found */

/** @type {(game: GameNow) => Player[]} */
const playersOf = ({ seats }) =>
  seats.map(({ name, role }, seat) => ({
    name: name ?? `Player ${seat + 1}`,
    role: role === "doll" || name === null ? "doll" : "player",
  }));

/** @param {GameNow} [game] */
const cameToNothing = (game) => game && hasEnded(game) && !game.result;

/**
 * The tables that are ahead of this copy.
 * @param {Survey} survey
 */
export function tablesAhead({ evening, games }) {
  return evening.tables.flatMap(({ latest }, table) => (games.get(latest.id)?.rematch ? [table] : []));
}

/**
 * @param {Survey} survey
 * @returns {Promise<Found[]>}
 */
function findGames(survey) {
  const asked = tablesAhead(survey).map(async (table) => {
    const { latest } = survey.evening.tables[table];
    const { game, token } = await rematchGame(latest.id, latest.token);
    return { table, hosted: { id: game.id, token }, players: playersOf(game) };
  });
  return Promise.all(asked);
}

/**
 * Counts each table's next game: for this round if none of them has a result in it, and else as a new round.
 * @param {Survey} survey
 */
export async function countGamesAhead(survey) {
  const found = await findGames(survey);
  const replaced = currentMatches(survey.evening).filter((match) => found.some(({ table }) => table === match.table));
  const isVoid = replaced.length > 0 && replaced.every(({ id }) => !id || cameToNothing(survey.games.get(id)));
  const round = Math.min(currentRound(survey.evening) + Number(!isVoid), LIMITS.rounds);
  changeEvening((evening) => {
    for (const { table, hosted, players } of found) {
      if (evening.tables[table].latest.id !== survey.evening.tables[table].latest.id) continue;
      evening.tables[table].latest = hosted;
      evening.matches = evening.matches.filter((match) => match.id !== null || match.table !== table);
      evening.matches.push({ round, table, players, id: hosted.id });
      evening.rounds = Math.max(evening.rounds, round);
      for (const name of peopleAmong(players))
        if (evening.people.every((person) => likeness(person.name) !== likeness(name)))
          evening.people.push({ name, present: true });
    }
  });
}

/** @param {Survey} survey */
export async function skipGamesAhead(survey) {
  for (const { table, hosted } of await findGames(survey)) {
    await abandon(hosted);
    changeEvening(({ tables }) => (tables[table].latest = hosted));
  }
}
