/** A script as the query of a `/replay` link, and back. */
/** @import { Replay, Script } from "../api/types.js" */
import { Problem } from "../api/client.js";
import { t } from "../i18n/language.js";
import { wantedRules } from "../setup/rule-picker.js";

export const DEFAULT_PLAYERS = "3";
const COMMAS = /[,，、､]/;

/**
 * @param {Replay["script"]} script
 * @returns {URLSearchParams | null} `null` while its seed is sealed
 */
export function scriptQuery({ seed, players, rules, first, draws }) {
  if (seed === null) return null;
  return new URLSearchParams([
    ["seed", seed],
    ...players.map((name) => ["name", name]),
    ["rules", typeof rules === "string" ? rules : JSON.stringify(rules)],
    ...(first === null ? [] : [["first", String(first)]]),
    ["draws", draws],
  ]);
}

/**
 * The names in a list with any keyboard's commas, or numbered ones for a count.
 * @param {string} players
 */
export function namesIn(players) {
  const count = players.normalize("NFKC").trim();
  if (/^\d{1,3}$/.test(count)) {
    return Array.from({ length: Number(count) }, (_, seat) => t("seat.numbered", { number: seat + 1 }));
  }
  return players
    .split(COMMAS)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** @param {URLSearchParams} query */
export function picksIn(query) {
  const [rules, pack, length] = ["rules", "pack", "length"].map((name) => query.get(name) || undefined);
  return { rules, pack, length: length?.normalize("NFKC") };
}

/** @param {URLSearchParams} query */
function rulesIn(query) {
  try {
    return wantedRules(picksIn(query));
  } catch {
    throw new Problem("broken_link");
  }
}

/**
 * @param {URLSearchParams} query
 * @returns {Script}
 */
export function scriptFrom(query) {
  const [first, draws] = ["first", "draws"].map((name) => query.get(name)?.normalize("NFKC").trim() || undefined);
  if (first && !/^\d+$/.test(first)) throw new Problem("broken_link");
  return {
    seed: query.get("seed") ?? "",
    players: query.has("name") ? query.getAll("name") : namesIn(query.get("players") || DEFAULT_PLAYERS),
    rules: rulesIn(query),
    first: first ? Number(first) : undefined,
    draws,
  };
}

/**
 * How many draws in a link leads to, if it says.
 * @param {URLSearchParams} query
 */
export function momentIn(query) {
  const moment = parseInt(query.get("at")?.normalize("NFKC") ?? "");
  return Number.isNaN(moment) ? undefined : moment;
}
