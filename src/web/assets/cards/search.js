/** Finds poems however the words are spelled: old or new kana, katakana, romaji with or without macrons. */
/** @import { Card } from "../api/types.js" */

/** Old spellings and the sounds that they have now. Both sides of a comparison are folded alike. */
const SOUNDS = new Map(
  ["はわ", "ひい", "ふう", "へえ", "ほお", "ゐい", "ゑえ", "をお", "ぢじ", "づず"].map(([from, to]) => [from, to]),
);
const KATAKANA_TO_HIRAGANA = "あ".charCodeAt(0) - "ア".charCodeAt(0);

/** @param {string | null} text */
function plain(text) {
  return (text ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA))
    .replace(/[āīūēōâîûêô]/g, (vowel) => vowel.normalize("NFD")[0])
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** @param {string | null} text */
function bySound(text) {
  return plain(text)
    .replace(/./gu, (letter) => SOUNDS.get(letter) ?? letter)
    .replaceAll("wo", "o")
    .replace(/o[ou]+/g, "o")
    .replace(/u+/g, "u");
}

/**
 * How well a card answers a query: 0 is best, -1 not at all.
 * @param {Card} card
 * @param {string} query
 */
function rank(card, query) {
  const [letters, sounds] = [plain(query), bySound(query)];
  const openings = [card.upper, card.upper_kana, card.upper_romaji, card.kimariji];
  const closings = [card.lower, card.lower_kana, card.lower_romaji];
  const poet = [card.poet, card.poet_kana, card.poet_romaji];
  return [
    letters === String(card.number),
    openings.some((text) => plain(text).startsWith(letters)),
    poet.some((text) => plain(text).includes(letters)),
    [...openings, ...closings].some((text) => bySound(text).startsWith(sounds)),
    poet.some((text) => bySound(text).includes(sounds)),
    plain(`${card.upper}${card.lower}`).includes(letters),
  ].indexOf(true);
}

/**
 * The cards that match, those whose poem opens with the query first.
 * @param {Card[]} cards
 * @param {string} query
 */
export function search(cards, query) {
  return cards
    .map((card) => ({ card, order: rank(card, query) }))
    .filter(({ order }) => order >= 0)
    .sort((a, b) => a.order - b.order)
    .map(({ card }) => card);
}
