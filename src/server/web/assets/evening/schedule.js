/** What an evening's list of matches says, and the matches of its next round. */
/** @import { Evening, Match, Person, Player } from "./saved.js" */
import { arrange, mix } from "./mixing.js";
import { likeness } from "./names.js";

/** @type {(evening: Evening) => number} 0 before the first */
export const currentRound = ({ matches }) => Math.max(0, ...matches.map(({ round }) => round));

/** @type {(evening: Pick<Evening, "people">) => string[]} */
export const namesPresent = ({ people }) => people.filter(({ present }) => present).map(({ name }) => name);

/** @type {(players: Player[]) => string[]} */
export const peopleAmong = (players) => players.filter(({ role }) => role === "player").map(({ name }) => name);

/** @type {(person: Person) => string[]} */
export const namesOf = ({ name, formerly }) => [name, ...formerly];

/**
 * Whoever has this name, or had it before a correction.
 * @param {Evening} evening
 * @param {string} name
 */
export function personCalled({ people }, name) {
  const exact = people.find((person) => person.name === name);
  return exact ?? people.find((person) => namesOf(person).map(likeness).includes(likeness(name)));
}

/** @type {(evening: Evening, name: string) => string} */
export const nameNow = (evening, name) => personCalled(evening, name)?.name ?? name;

/**
 * The people in these matches, by the names that they have now.
 * @param {Evening} evening
 * @param {Match[]} matches
 */
export function seatedIn(evening, matches) {
  return matches.flatMap(({ players }) => peopleAmong(players)).map((name) => nameNow(evening, name));
}

/** @type {(evening: Evening) => ReturnType<typeof arrange>} for the next round */
export const arrangement = (evening) => arrange(namesPresent(evening).length, evening.size, evening.rules.min_players);

/** @type {(matches: Match[]) => string[]} */
export const gameIds = (matches) => matches.flatMap(({ id }) => id ?? []);

/**
 * Without those that were dealt again.
 * @param {Evening} evening
 */
export function standingMatches({ matches }) {
  return [...new Map(matches.map((match) => [`${match.round} ${match.table}`, match])).values()];
}

/** @param {Evening} evening */
export function currentMatches(evening) {
  const current = currentRound(evening);
  return standingMatches(evening).filter(({ round }) => round === current);
}

/**
 * @param {Evening} evening
 * @param {string[]} dollNames of which none is used that a person has
 * @returns {Match[]}
 */
export function nextRound(evening, dollNames) {
  const { tables, seats } = arrangement(evening);
  const taken = new Set(evening.people.flatMap(namesOf).map(likeness));
  const free = dollNames.filter((name) => !taken.has(likeness(name)));
  const earlier = standingMatches(evening).map((match) => seatedIn(evening, [match]));
  return mix(namesPresent(evening), tables, earlier).map((names, table) => ({
    round: currentRound(evening) + 1,
    table,
    players: Array.from({ length: seats }, (_, seat) =>
      seat < names.length
        ? { name: names[seat], role: "player" }
        : { name: free[seat - names.length] ?? `Player ${seat + 1}`, role: "doll" },
    ),
    id: null,
  }));
}
