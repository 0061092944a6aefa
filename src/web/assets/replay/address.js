/** A script as the query of a `/replay` link, and back. */
/** @import { Rules, Script } from "../api/types.js" */
/** @import { Scene } from "../table/scene.js" */
import { Problem } from "../api/client.js";
import { seatName } from "../table/scene.js";

export const DEFAULT_PLAYERS = 3;

/**
 * A preset by its name, other rules as JSON.
 * @param {Rules} rules
 */
export function rulesParameter(rules) {
  return rules.name === "custom" ? JSON.stringify(rules) : rules.name;
}

/**
 * @param {string} seed
 * @param {Scene[]} scenes with at least one draw
 */
export function scriptQuery(seed, scenes) {
  const last = scenes[scenes.length - 1];
  return new URLSearchParams([
    ["seed", seed],
    ...last.seats.map((_, seat) => ["name", seatName(last, seat)]),
    ["rules", rulesParameter(last.rules)],
    ["first", String(last.draws[0].seat)],
    ["draws", last.draws.map((draw) => draw.deck).join("")],
  ]);
}

/** @param {string} text */
function parseRules(text) {
  try {
    return text.startsWith("{") ? JSON.parse(text) : text;
  } catch {
    throw new Problem("broken_link");
  }
}

/**
 * @param {URLSearchParams} query
 * @returns {Script}
 */
export function scriptFrom(query) {
  const [seed, rules, first, draws] = ["seed", "rules", "first", "draws"].map((name) => query.get(name) || undefined);
  const names = query.getAll("name");
  if (first && !/^\d+$/.test(first)) throw new Problem("broken_link");
  return {
    seed,
    players: names.length > 0 ? names : Number(query.get("players") ?? DEFAULT_PLAYERS),
    rules: rules && parseRules(rules),
    first: first ? Number(first) : undefined,
    draws,
  };
}
