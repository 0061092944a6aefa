/** An evening, as this browser keeps it and as it is saved to a file. Storage has the only copy, so all tabs agree. */
/** @import { Rules } from "../api/types.js" */
import { Problem } from "../api/client.js";
import { recall, remember } from "../lib/storage.js";
import { isUsable, likeness, tidyName } from "./names.js";

/** @typedef {{id: string, token: string}} Hosted A game, with its host's token. */
/** @typedef {{name: string, role: "player" | "doll"}} Player */

/**
 * @typedef {object} Table A series of rematches, which one screen follows.
 * @property {Hosted} first a game that nobody played, to which the table's QR code leads
 * @property {Hosted} latest
 * @property {boolean} screen its code has been shown, and it has not been left out of a round since
 */

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {boolean} present
 * @property {string[]} formerly the names under which they were dealt games before a correction
 */

/**
 * @typedef {object} Match
 * @property {number} round from 1
 * @property {number} table from 0
 * @property {Player[]} players
 * @property {string | null} id of its game, once the server has made it
 */

/**
 * @typedef {object} Evening
 * @property {string} format
 * @property {Rules} rules
 * @property {number} size the most people at a table
 * @property {number} rounds
 * @property {Person[]} people
 * @property {Table[]} tables
 * @property {Match[]} matches oldest first; one that is dealt again follows the one that it replaces
 */

export const FORMAT = "mekuri-evening/2";

/** Together these keep an evening within the 1,000 games that one request for standings takes. */
export const LIMITS = { people: 300, rounds: 10, smallestTable: 3, largestTable: 12 };

const LARGEST_FILE = 4 << 20;

/** @typedef {(value: any) => boolean} Test */

/** @type {(least: number, most: number) => Test} */
const within = (least, most) => (value) => Number.isInteger(value) && value >= least && value <= most;
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(pattern: RegExp) => Test} */
const like = (pattern) => (value) => typeof value === "string" && pattern.test(value);

const isId = like(/^[0-9a-z]{20}$/);
/** @type {Test} */
const isHosted = (game) => isId(game?.id) && like(/^[0-9a-f]{64}$/)(game.token);
/** @type {Test} */
const isName = (name) => typeof name === "string" && name === tidyName(name) && isUsable(name);
/** @type {Test} */
const isPlayer = (player) => isName(player?.name) && ["player", "doll"].includes(player.role);
/** @type {Test} */
const isPerson = (person) =>
  isName(person?.name) && typeof person.present === "boolean" && listOf(isName)(person.formerly);

/** @param {Person[]} people */
function shareNoName(people) {
  const names = people.flatMap(({ name, formerly }) => [...new Set([name, ...formerly].map(likeness))]);
  return new Set(names).size === names.length;
}

/**
 * The first member that is not as the format has it.
 * @param {any} evening
 */
function faultIn(evening) {
  /** @type {Record<string, Test>} */
  const tests = {
    rules: (rules) => within(1, 50)(rules?.min_players),
    size: within(LIMITS.smallestTable, LIMITS.largestTable),
    rounds: within(1, LIMITS.rounds),
    people: (people) => listOf(isPerson)(people) && shareNoName(people),
    tables: listOf((table) => isHosted(table?.first) && isHosted(table.latest) && typeof table.screen === "boolean"),
    matches: listOf(
      (match) =>
        within(1, evening.rounds)(match?.round) &&
        within(0, evening.tables.length - 1)(match.table) &&
        listOf(isPlayer)(match.players) &&
        (match.id === null || isId(match.id)),
    ),
  };
  return Object.keys(tests).find((member) => !tests[member](evening[member]));
}

/**
 * The first format had no corrected names, and did not know which tables have a screen.
 * @param {any} evening
 */
function fromFirstFormat(evening) {
  /** @type {(list: unknown, members: () => object) => unknown} A damaged list is left for the check to find. */
  const eachWith = (list, members) => (Array.isArray(list) ? list.map((item) => ({ ...item, ...members() })) : list);
  return {
    ...evening,
    format: FORMAT,
    people: eachWith(evening.people, () => ({ formerly: [] })),
    tables: eachWith(evening.tables, () => ({ screen: true })),
  };
}

/**
 * @param {any} stored
 * @returns {Evening}
 */
function checked(stored) {
  const value = stored?.format === "mekuri-evening/1" ? fromFirstFormat(stored) : stored;
  if (value?.format !== FORMAT)
    throw new Problem(String(value?.format).startsWith("mekuri-evening/") ? "evening_newer" : "evening_other");
  const fault = faultIn(value);
  if (fault) throw new Problem("evening_damaged", `/${fault}`);
  return value;
}

/** @param {string} text of a saved file */
export function parseEvening(text) {
  let value;
  try {
    value = JSON.parse(text.normalize("NFC"));
  } catch {
    throw new Problem(text.includes("mekuri-evening/") ? "evening_damaged" : "evening_other");
  }
  // An editor saved it in an encoding that is not Unicode, and the names are garbled.
  if (text.includes("\ufffd")) throw new Problem("evening_encoding");
  return checked(value);
}

/**
 * @param {Blob} file
 * @returns {Promise<Evening>}
 */
export async function readEvening(file) {
  if (file.size > LARGEST_FILE) throw new Problem("evening_other");
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return parseEvening(String(reader.result));
}

export const hasEvening = () => recall("evening") !== null;

export const keptEvening = () => checked(recall("evening"));

/** @param {Evening | null} evening `null` forgets */
export function keepEvening(evening) {
  if (!remember("evening", evening)) throw new Problem("evening_unkept");
}

/** @param {(evening: Evening) => unknown} change */
export function changeEvening(change) {
  const evening = keptEvening();
  change(evening);
  keepEvening(evening);
}
