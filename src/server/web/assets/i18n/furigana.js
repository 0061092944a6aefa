/** Readings above the kanji of the game's own words, so that a young child needs no reader. */
/** @import { Phrase, Values } from "./language.js" */
import { h } from "../lib/dom.js";
import { READINGS } from "./ja/readings.js";
import { template } from "./language.js";

/**
 * A pattern for `split`, which then puts these words at the odd places. The longest wins.
 * @param {string[]} words
 */
export function anyOf(words) {
  const longestFirst = [...words].sort((a, b) => b.length - a.length);
  return new RegExp(`(${longestFirst.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`);
}

const KNOWN_WORDS = anyOf(Object.keys(READINGS));

/**
 * The style sheet prints the reading, which keeps it out of what is copied or spoken.
 * @param {string} kanji
 * @param {string} reading
 */
export function ruby(kanji, reading) {
  return h("ruby", {}, kanji, h("rt", { "aria-hidden": "true", "data-reading": reading }));
}

/** @param {string} text with nobody's name in it */
export function withFurigana(text) {
  return text.split(KNOWN_WORDS).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    const kanji = part.replace(/\p{Script=Hiragana}+$/u, "");
    return [ruby(kanji, READINGS[part]), part.slice(kanji.length)];
  });
}

/**
 * A phrase as `t` gives it, with furigana. Its values are names, whose readings we cannot know.
 * @param {Phrase} key
 * @param {Values} [values]
 */
export function readable(key, values = {}) {
  const parts = template(key, values).split(/\{(\w+)\}/);
  const filled = parts.flatMap((part, index) => (index % 2 === 0 ? withFurigana(part) : h("bdi", {}, values[part])));
  return h("span", { class: "readable" }, filled);
}
