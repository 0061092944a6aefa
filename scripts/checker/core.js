/** The game's own core, which `core.rs` compiles to WebAssembly. Every verdict and every draw comes from it. */
import { currentLanguage, Refusal } from "./words.js";

/**
 * @typedef {object} Account
 * @property {string} players
 * @property {string | null} result
 * @property {string[]} notes
 * @property {string[]} rules
 * @property {[number, string][]} turning_points
 * @property {{choice: string, story: string}[]} draws
 */

/**
 * @typedef {object} Check
 * @property {string | null} game the id that the record claims
 * @property {import("../../src/server/web/assets/api/types.js").Audit} audit
 * @property {object} explanation
 * @property {Account | null} explanation.account
 * @property {Account | null} explanation.other_account
 * @property {string | null} explanation.deal
 * @property {string | null} explanation.fault
 * @property {number | null} explanation.draws_to_fault
 * @property {string[]} explanation.conclusions
 * @property {[key: string, isTrusted: boolean] | null} explanation.signer
 * @property {string} report as `mekuri verify` prints it
 * @property {boolean} own_is_of_another_game
 */

/** @typedef {{key?: string, head?: string, own?: Uint8Array}} Knowledge What the person knows apart from the record. */

/** One byte past the limit for a record is enough for the core to refuse it. */
export const MOST_BYTES = 4 * 1024 * 1024 + 1;

/** @type {any} */
let core;

export async function loadCore() {
  const binary = atob(document.getElementById("core")?.textContent ?? "");
  const { instance } = await WebAssembly.instantiate(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
  core = instance.exports;
}

/** @param {object} value */
const encoded = (value) => new TextEncoder().encode(JSON.stringify(value));

/**
 * @param {object} question
 * @param {...Uint8Array} files
 */
function ask(question, ...files) {
  [encoded({ ...question, lang: currentLanguage() }), ...files].forEach((bytes, index) => {
    // Making room may replace the memory's buffer.
    const start = core.slot(index, bytes.length);
    new Uint8Array(core.memory.buffer).set(bytes, start);
  });
  const length = core.answer();
  const answer = JSON.parse(new TextDecoder().decode(new Uint8Array(core.memory.buffer, core.answer_start(), length)));
  if (answer.refused) throw new Refusal(answer.refused, answer.detail, answer.pointer);
  return answer;
}

/** @type {(record: Uint8Array, known: Knowledge) => Check} */
export const checkRecord = (record, { key, head, own }) =>
  ask({ about: "record", key, head, has_own: own !== undefined }, record, own ?? new Uint8Array());

/** @type {(script: object) => Account} */
export const playScript = (script) => ask({ about: "script" }, encoded(script));

/** @type {() => [name: string, title: string | null][]} */
export const readyRules = () => ask({ about: "rules" });
