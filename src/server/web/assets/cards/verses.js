/** A poem's lines in each of its spellings. They break only between verses. */
/** @import { Card, RubyRun } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { language } from "../i18n/language.js";
import { h } from "../lib/dom.js";

/** @typedef {"upper" | "lower"} Half */

/** @param {...(Child | Child[])} children */
const verse = (...children) => h("span", { class: "verse" }, ...children, " ");

/** @param {RubyRun} run */
export function withReading({ text, reading }) {
  return reading ? h("ruby", {}, text, h("rt", { "aria-hidden": "true" }, reading)) : text;
}

/**
 * @param {Card} card
 * @param {Half} half
 */
function rubyVerses(card, half) {
  /** @type {Child[][]} */
  const verses = [[]];
  for (const { text, reading } of card.ruby[half] ?? []) {
    const [first, ...rest] = text.split(" ");
    verses[verses.length - 1].push(withReading({ text: first, reading }));
    verses.push(...rest.map((start) => [start]));
  }
  return verses.map((runs) => verse(runs));
}

/**
 * The kimariji is spelled as it is pronounced, so it is marked by counting its sounds.
 * @param {Card} card
 * @param {Half} half
 * @param {string[]} texts the verses
 * @param {(letter: string) => number} soundsOf
 */
function marked(card, half, texts, soundsOf) {
  let unmarked = half === "upper" ? (card.kimariji?.length ?? 0) : 0;
  return texts.map((text) => {
    let end = 0;
    while (unmarked > 0 && end < text.length) unmarked -= soundsOf(text[end++]);
    return verse(end > 0 && h("mark", {}, text.slice(0, end)), text.slice(end));
  });
}

/** @param {string} letter */
const romajiSounds = (letter) => (/[āīūēō]/i.test(letter) ? 2 : Number(/[aiueo]/i.test(letter)));

/** @satisfies {Record<string, (card: Card, half: Half) => HTMLElement[]>} */
const VERSES = {
  ruby: rubyVerses,
  kana: (card, half) => marked(card, half, card[`${half}_kana`]?.split(" ") ?? [], () => 1),
  modern: (card, half) => marked(card, half, card[`${half}_modern`]?.split(" ") ?? [], () => 1),
  romaji: (card, half) => marked(card, half, card[`${half}_romaji`]?.split(" / ") ?? [], romajiSounds),
};

/** The spelling that a reader of the page's language can sound out. */
export const READABLE = language === "ja" ? "modern" : "romaji";

/** @param {keyof typeof VERSES} spelling */
const attributes = (spelling) => ({
  class: `lines-${spelling}`,
  lang: spelling === "romaji" ? "ja-Latn" : "ja",
  // Screen readers misread the kanji of most poems, so these lines always stand beside readable ones.
  "aria-hidden": spelling === "ruby" && "true",
});

/**
 * @param {Card} card
 * @param {keyof typeof VERSES} spelling
 * @param {Half[]} [halves]
 */
export function lines(card, spelling, halves = ["upper", "lower"]) {
  return h(
    "span",
    attributes(spelling),
    halves.map((half) => h("span", { class: "half" }, VERSES[spelling](card, half))),
  );
}

/**
 * The first two verses, which hold every kimariji.
 * @param {Card} card
 */
export function opening(card) {
  return h("span", attributes(READABLE), VERSES[READABLE](card, "upper").slice(0, 2));
}

/**
 * The kimariji and no more.
 * @param {Card} card
 */
export function kimariji(card) {
  const sounds = [...opening(card).querySelectorAll("mark")].map((mark) => mark.textContent);
  return h("span", attributes(READABLE), h("mark", {}, sounds.join(" ")), "…");
}

/**
 * Each verse in romaji, beside what it says.
 * @param {Card} card
 * @param {Half[]} [halves]
 */
export function glossed(card, halves = ["upper", "lower"]) {
  const phrases = { upper: card.gloss?.slice(0, 3), lower: card.gloss?.slice(3) };
  /** @param {Half} half */
  const rows = (half) =>
    VERSES.romaji(card, half).map((romaji, index) =>
      h("li", { "data-half": half }, h("i", { lang: "ja-Latn" }, romaji), h("span", {}, phrases[half]?.[index])),
    );
  return h("ol", { class: "glossed" }, halves.flatMap(rows));
}

/**
 * The hook, in the page's language. What it quotes from the start of each half stands out.
 * @param {Card} card
 */
export function hook(card) {
  /** @param {string | null} text */
  const letters = (text) => (text ?? "").toLowerCase().replace(/[ /]/g, "");
  const [upper, lower] = [letters(card[`upper_${READABLE}`]), letters(card[`lower_${READABLE}`])];
  const { lang } = attributes(READABLE);
  // The split puts each quotation at an odd index.
  const pieces = (card.hook?.[language] ?? "").split(/(".+?"|「.+?」)/).map((piece, index) => {
    const quoted = piece.slice(1, -1);
    if (index % 2 === 0) return piece;
    if (upper.startsWith(letters(quoted))) return h("mark", { lang }, quoted);
    return lower.startsWith(letters(quoted)) ? h("b", { lang }, quoted) : piece;
  });
  return h("p", { class: "hook" }, pieces);
}

/**
 * What the poem says, in the page's language.
 * @param {Card} card
 */
export function meaning(card) {
  return h("p", { class: "meaning" }, language === "ja" ? card.meaning_ja : card.english);
}
