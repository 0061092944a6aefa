/** What the new-game form holds, kept for the next visit. */
/** @import { Seating } from "./chairs.js" */
/** @import { Picks } from "./rule-picker.js" */
import { recall, remember } from "../lib/storage.js";
import { newChair } from "./chairs.js";

/** @typedef {{seating: Seating, picks?: Picks, first?: string, clock?: string, seed?: string}} Draft */

const VERSION = 1;

/** @returns {Draft} */
export function recallDraft() {
  const kept = recall("setup");
  if (kept?.version === VERSION) return kept;
  return { seating: { chairs: [newChair(recall("name") ?? "", "player")], inviting: false } };
}

/** @param {Draft} draft */
export function rememberDraft(draft) {
  remember("setup", { ...draft, version: VERSION });
}
