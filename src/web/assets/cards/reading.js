/** A card's words: the poet, and the poem in Japanese, kana, romaji and English. */
/** @import { Card } from "../api/types.js" */
import { language, t } from "../i18n/language.js";
import { openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { poetName } from "./catalogue.js";
import { cardFace, seal } from "./face.js";

const UPPER_VERSES = 3;

/**
 * The verses in kana with the kimariji marked. The kimariji is spelled as it is pronounced and the
 * poem as it was written, so they agree in length but not always in letters.
 * @param {Card} card
 */
function kanaVerses(card) {
  let unmarked = card.kimariji?.length ?? 0;
  return `${card.upper_kana} ${card.lower_kana}`.split(" ").map((verse) => {
    const marked = verse.slice(0, unmarked);
    unmarked -= marked.length;
    return h("span", { class: "verse" }, marked && h("mark", {}, marked), verse.slice(marked.length));
  });
}

/**
 * A line for the upper three verses and one for the lower two, each breaking only between verses.
 * @param {HTMLElement[]} verses
 */
function halves(verses) {
  return [verses.slice(0, UPPER_VERSES), verses.slice(UPPER_VERSES)].map((half) => h("span", { class: "half" }, half));
}

/** @param {string[]} texts */
function plainVerses(texts) {
  return texts.map((text) => h("span", { class: "verse" }, text));
}

/** @param {Card} card */
function poemLines(card) {
  if (!card.upper) return [h("p", {}, t("card.tengu"))];
  const romaji = [card.upper_romaji, card.lower_romaji].map((half) => h("span", { class: "half" }, half, " "));
  return [
    h("p", { class: "reading-poem", lang: "ja" }, halves(plainVerses(`${card.upper} ${card.lower}`.split(" ")))),
    h("p", { class: "reading-kana", lang: "ja" }, halves(kanaVerses(card))),
    h("p", { class: "reading-romaji", lang: "ja-Latn" }, romaji),
    h("p", { class: "reading-english", lang: "en" }, card.english),
  ];
}

/** @param {Card} card */
export function reading(card) {
  const kind = t(`kind.${card.kind}`);
  const otherName = language === "ja" ? card.poet_kana : `${card.poet}（${card.poet_kana}）`;
  return h(
    "div",
    { class: "reading" },
    h(
      "p",
      { class: "reading-kind" },
      seal(card.kind),
      card.upper ? t("card.numbered", { kind, number: card.number }) : kind,
    ),
    h("h2", {}, poetName(card), h("small", { lang: "ja" }, otherName)),
    poemLines(card),
  );
}

/** @param {Card} card */
export function openCard(card) {
  const kimariji = card.kimariji && h("p", { class: "hint" }, t("card.kimariji", { kimariji: card.kimariji }));
  return openDialog(poetName(card), "card-dialog", cardFace(card), h("div", {}, reading(card), kimariji));
}

/**
 * Cards laid out to browse. Each opens its reading.
 * @param {Card[]} cards
 * @param {(card: Card) => void} [open]
 */
export function gallery(cards, open = openCard) {
  const items = cards.map((card) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "card-button", onclick: () => open(card) },
        cardFace(card),
        h("span", { class: "gallery-poet" }, h("b", {}, card.number), " ", poetName(card)),
        h("span", { class: "gallery-opening", lang: "ja" }, kanaVerses(card).slice(0, 2)),
      ),
    ),
  );
  return h("ul", { class: "gallery" }, items);
}
