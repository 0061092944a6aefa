/**
 * Games that tables have gone on to without this copy of the evening, as when a file that was saved earlier is opened.
 * The server knows no rounds, so each game's round is a guess, which the organiser checks.
 */
/** @import { GameNow } from "../api/types.js" */
/** @import { Evening, Hosted, Match, Player } from "./saved.js" */
/** @import { Survey } from "./survey.js" */
import { Problem } from "../api/client.js";
import { findGame, getGame, rematchGame } from "../api/routes.js";
import { hasEnded } from "../game/state.js";
import { LIMITS } from "./saved.js";
import { currentRound, gameIds, peopleAmong, personCalled, seatedIn, standingMatches } from "./schedule.js";
import { gameIfAny } from "./survey.js";

/** @typedef {{game: GameNow, token?: string}} Link One game of a table's series. */

/**
 * @typedef {object} Series What the server has of one table, beyond this copy.
 * @property {number} table
 * @property {Link[]} links oldest first
 * @property {Hosted} [first] the game of its code, for a table that this copy lacks
 */

/** @typedef {Match & {game: GameNow}} Placed A game with its round, which is 0 if it is not to count. */

/** @type {(game: GameNow) => Player[]} */
const playersOf = ({ seats }) =>
  seats.map(({ name, role }, seat) => ({
    name: name ?? `Player ${seat + 1}`,
    role: role === "doll" || name === null ? "doll" : "player",
  }));

/** @param {GameNow} game */
export const cameToNothing = (game) => hasEnded(game) && !game.result;

/**
 * The tables that are ahead of this copy.
 * @param {Survey} survey
 */
export function tablesAhead({ evening, games }) {
  return evening.tables.flatMap(({ latest }, table) => (games.get(latest.id)?.rematch ? [table] : []));
}

/**
 * @param {Hosted} hosted
 * @returns {Promise<Link[]>}
 */
async function gamesAfter({ id, token }) {
  const links = [];
  let game = await gameIfAny(id, token);
  while (game?.rematch) {
    const next = await rematchGame(game.id, token);
    token = next.token;
    // A game names its rematch only to its own token.
    game = await getGame(next.game.id, token);
    links.push({ game, token });
  }
  return links;
}

/**
 * What the server has of the tables and the matches that a copy knows.
 * @param {Evening} evening
 * @returns {Promise<{known: Placed[], series: Series[]}>}
 */
export async function lookUp(evening) {
  const known = [];
  for (const match of standingMatches(evening)) {
    const game = match.id && (await gameIfAny(match.id));
    if (game) known.push({ ...match, game });
  }
  const series = evening.tables.map(async ({ latest }, table) => ({ table, links: await gamesAfter(latest) }));
  return { known, series: await Promise.all(series) };
}

/**
 * A table that this copy lacks. Any game leads to those before it, but only a table's link leads onwards.
 * @param {string} pasted the table's link, or the address of its newest game
 * @param {number} table
 * @returns {Promise<Series>}
 */
export async function lookUpTable(pasted, table) {
  const secrets = new URLSearchParams(pasted.trim().split("#")[1]);
  const token = secrets.get("host") ?? undefined;
  const game = await getGame(await findGame(pasted), token);
  const links = [{ game, token }, ...(token ? await gamesAfter({ id: game.id, token }) : [])];
  for (let id = game.rematch_of; id; id = links[0].game.rematch_of)
    links.unshift({ game: await getGame(id), token: undefined });
  // Every table begins with a game that nobody plays.
  if (links[0].game.status !== "abandoned") throw new Problem("evening_no_table");
  // The screen shows the number in its link, so under another number the table needs a new code.
  const keepsCode = token && secrets.get("table") === String(table + 1);
  return { table, links, first: keepsCode ? { id: game.id, token } : undefined };
}

/**
 * Whether two matches cannot both be in one round.
 * @param {Evening} evening
 * @param {Match} one
 * @param {Match} other
 */
function clash(evening, one, other) {
  const seated = seatedIn(evening, [one]);
  return one.table === other.table || seatedIn(evening, [other]).some((name) => seated.includes(name));
}

/**
 * A game is in the round of the one that was made before it, unless its table or its people have played in that round.
 * @param {Evening} evening
 * @param {Placed[]} known
 * @param {Series[]} series
 * @returns {Placed[]} oldest first
 */
export function guessRounds(evening, known, series) {
  /** @type {Placed[]} */
  const games = series.flatMap(({ table, links }) =>
    links.map(({ game }) => ({ round: 0, table, players: playersOf(game), id: game.id, game })),
  );
  const found = games.filter(({ players }) => peopleAmong(players).length > 0);
  const all = [...known, ...found].sort((a, b) => Date.parse(a.game.created_at) - Date.parse(b.game.created_at));
  let round = 1;
  for (const match of all) {
    if (found.includes(match)) {
      const played = all.filter((other) => other.round === round && !cameToNothing(other.game));
      const guess = round + Number(played.some((other) => clash(evening, match, other)));
      match.round = guess > LIMITS.rounds ? 0 : guess;
    }
    round = match.round || round;
  }
  return all.filter((match) => found.includes(match));
}

/**
 * A copy of the evening that has the games which are to count. A game that came to nothing is kept only where it can
 * be dealt again: not if another took its place, or if its whole round was taken back.
 * @param {Evening} evening
 * @param {Placed[]} known
 * @param {Placed[]} found
 */
export function withGames(evening, known, found) {
  const counted = found.filter(({ round }) => round > 0);
  const sound = [...known, ...counted].filter(({ game }) => !cameToNothing(game));
  const soundIds = gameIds(sound);
  const hasRival = (/** @type {Match} */ match) =>
    sound.some((other) => other.id !== match.id && other.round === match.round && clash(evening, match, other));
  const added = counted.filter(
    (match) =>
      soundIds.includes(String(match.id)) || (sound.some(({ round }) => round === match.round) && !hasRival(match)),
  );
  const superseded = known.filter((match) => cameToNothing(match.game) && hasRival(match));
  const isSuperseded = (/** @type {Match} */ { round, table }) =>
    superseded.some((match) => match.round === round && match.table === table);
  const isDealtElsewhere = (/** @type {Match} */ match) =>
    match.id === null && found.some(({ table }) => table === match.table);

  const copy = structuredClone(evening);
  copy.matches = copy.matches.filter((match) => !isSuperseded(match) && !isDealtElsewhere(match));
  copy.matches.push(...added.map(({ round, table, players, id }) => ({ round, table, players, id })));
  copy.rounds = Math.max(copy.rounds, currentRound(copy));
  for (const name of added.flatMap(({ players }) => peopleAmong(players)))
    if (!personCalled(copy, name)) copy.people.push({ name, present: true, formerly: [] });
  return { evening: copy, doubled: sound.find(hasRival)?.round };
}
