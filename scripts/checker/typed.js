/** Keys, hashes and scripts as people type or paste them. */
import { SHORT_KEY_DIGITS } from "../../src/server/web/assets/lib/short-key.js";
import { Refusal, t } from "./words.js";

const HASH_DIGITS = 64;

/**
 * Hex digits, in either case or width, and however they were grouped or quoted.
 * @param {string} typed
 * @param {"key" | "head"} kind
 * @returns {string | undefined} nothing for a field that is empty
 */
export function digitsIn(typed, kind) {
  if (!typed.trim()) return undefined;
  const plain = typed.normalize("NFKC").toLowerCase();
  const digits = plain.replace(/[\s\p{P}\p{Cf}`ー]/gu, "");
  const fewest = kind === "key" ? SHORT_KEY_DIGITS : HASH_DIGITS;
  if (!/^[0-9a-f]*$/.test(digits) || digits.length < fewest || digits.length > HASH_DIGITS) throw new Refusal(kind);
  return digits;
}

/** @param {string} players a count, or names with any keyboard's commas */
function namesIn(players) {
  const count = players.normalize("NFKC").trim();
  if (/^\d{1,3}$/.test(count)) return Array.from({ length: Number(count) }, (_, at) => t("player", { number: at + 1 }));
  const names = players.split(/[,，、､]/).map((name) => name.trim());
  return names.filter(Boolean);
}

/**
 * @param {string} typed a name, or a seat's number from 1
 * @param {string[]} names
 */
function firstSeat(typed, names) {
  if (!typed) return undefined;
  const seat = names.includes(typed) ? names.indexOf(typed) : Number(typed.normalize("NFKC")) - 1;
  if (!(seat in names)) throw new Refusal("first");
  return seat;
}

/** @param {Record<string, string | undefined>} picks `rules` is a name, or JSON */
function rulesOf({ rules, pack, length }) {
  const changes = rules?.startsWith("{") ? JSON.parse(rules) : { base: rules || undefined };
  const cards = length?.normalize("NFKC").trim();
  // What is not a number goes as it was typed, for the core to name.
  return { ...changes, ...(pack && { pack }), ...(cards && { length: Number(cards) || cards }) };
}

/** @param {Record<string, string>} fields of the seed's form */
export function scriptOf(fields) {
  const [players, draws] = [namesIn(fields.players), fields.draws.trim() || undefined];
  return { seed: fields.seed, players, first: firstSeat(fields.first.trim(), players), rules: rulesOf(fields), draws };
}

/**
 * The script in a link to the replay of a seed, if the text has one.
 * @param {string} text
 */
export function scriptInLink(text) {
  const query = new URLSearchParams(text.match(/\/replay\/?\?([^\s#<>]+)/)?.[1]);
  const { seed, players = "3", first, draws, ...picks } = Object.fromEntries(query);
  if (seed === undefined || query.has("game")) return undefined;
  const names = query.has("name") ? query.getAll("name") : namesIn(players);
  const seat = first ? Number(first) : undefined;
  if (seat !== undefined && !(seat in names)) throw new Refusal("first");
  return { seed, players: names, first: seat, rules: rulesOf(picks), draws: draws || undefined };
}
