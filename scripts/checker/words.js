/** The checker's own words. What it says of a game comes from the core. */
import { en } from "./en.js";
import { ja } from "./ja.js";

/** @typedef {keyof typeof en} Phrase */

/** @type {"en" | "ja"} */
let language = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "en" || tag === "ja") ?? "en";

export const currentLanguage = () => language;
export const otherLanguage = () => (language === "en" ? "ja" : "en");
/** @param {typeof language} chosen */
export const setLanguage = (chosen) => (language = chosen);

/**
 * @param {Phrase} key
 * @param {Record<string, string | number>} [values] for its `{placeholders}`
 */
export const t = (key, values = {}) =>
  ({ en, ja })[language][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/**
 * @param {string} key
 * @returns {key is Phrase}
 */
export const isPhrase = (key) => Object.hasOwn(en, key);

/** Input that gets no verdict. */
export class Refusal extends Error {
  /**
   * @param {"record" | "receipts" | "many" | "own" | "altered" | "script" | "key" | "head" | "link" | "fetch" | "missing" | "swapped" | "first"} code
   * @param {string} [detail] in English
   * @param {string} [pointer] to the member at fault
   */
  constructor(code, detail = "", pointer = "") {
    super(detail);
    this.code = code;
    this.pointer = pointer;
  }
}
