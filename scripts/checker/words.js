/** The checker's own words. What it says of a game comes from the core. */
import { en } from "./en.js";
import { ja } from "./ja.js";

/** @typedef {keyof typeof en} Phrase */

/** @type {"en" | "ja"} */
let language = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "en" || tag === "ja") ?? "en";

export const currentLanguage = () => language;
export const otherLanguage = () => (language === "en" ? "ja" : "en");
export const switchLanguage = () => (language = otherLanguage());

/**
 * @param {Phrase} key
 * @param {Record<string, string | number>} [values] for its `{placeholders}`
 */
export const t = (key, values = {}) =>
  ({ en, ja })[language][key].replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** @type {(key: string, otherwise: string) => string} */
export const phraseOr = (key, otherwise) => (Object.hasOwn(en, key) ? t(/** @type {Phrase} */ (key)) : otherwise);

/** Input that gets no verdict. */
export class Refusal extends Error {
  /**
   * @param {"record" | "many" | "own" | "script" | "key" | "head" | "link" | "fetch" | "missing" | "swapped" | "first"} code
   * @param {string} [detail] in English
   */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}
