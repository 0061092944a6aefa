/** The page's language: the one chosen here before, else the first of the browser's that we have. */
import { recall, remember } from "../lib/storage.js";
import { en } from "./en/index.js";
import { ja } from "./ja/index.js";

/** @typedef {keyof typeof en} Phrase */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {[key: Phrase, values?: Values]} Words */

const wishes = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];

/** @type {"en" | "ja"} */
export const language = wishes.find((code) => code === "en" || code === "ja") ?? "en";
export const otherLanguage = language === "en" ? { code: "ja", name: "日本語" } : { code: "en", name: "English" };

const phrases = { en, ja }[language];

export function switchLanguage() {
  remember("language", otherLanguage.code);
  location.reload();
}

/**
 * Where a phrase has two forms, `count` picks one.
 * @param {Phrase} key
 * @param {Values} values
 */
export function template(key, { count }) {
  const phrase = phrases[key];
  return typeof phrase === "string" ? phrase : phrase[count === 1 ? "one" : "other"];
}

/**
 * A phrase with its `{placeholders}` filled in.
 * @param {Phrase} key
 * @param {Values} [values]
 */
export function t(key, values = {}) {
  return template(key, values).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {string} key
 * @returns {key is Phrase}
 */
export function isPhrase(key) {
  return Object.hasOwn(phrases, key);
}

/** @param {string[]} sentences */
export function paragraph(sentences) {
  return sentences.join(language === "ja" ? "" : " ");
}

/** @param {string[]} names */
export function listOf(names) {
  return new Intl.ListFormat(language).format(names);
}

/**
 * The server calls a seat with no name "Player 3" in any language. A longer name that holds those words is left alone.
 * @param {string} text a name, or one of the server's sentences
 */
export function localiseSeats(text) {
  return text.replace(/(?<![ -~])Player (\d+)(?![ -~])/g, (_, number) => t("seat.numbered", { number }));
}
