/** The page's language: the one chosen here before, else the first of the browser's that we have. */
import { recall, remember } from "../lib/storage.js";
import { en } from "./en/index.js";
import { ja } from "./ja/index.js";

/** @typedef {keyof typeof en} Phrase */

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
 * A phrase with its `{placeholders}` filled in. Where it has two forms, `count` picks one.
 * @param {Phrase} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const phrase = phrases[key];
  const template = typeof phrase === "string" ? phrase : phrase[values.count === 1 ? "one" : "other"];
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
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
