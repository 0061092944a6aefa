/** @import { Card, Kind } from "../api/types.js" */
import { h } from "../lib/dom.js";
import { portrait } from "./portrait.js";

/**
 * The character in each kind's seal. With the figure, it tells kinds apart without colour.
 * @type {Record<Kind, string>}
 */
const SEALS = {
  gentleman: "殿",
  lady: "姫",
  imperial_gentleman: "帝",
  imperial_lady: "宮",
  priest: "坊",
  semimaru: "蝉",
  tengu: "天",
};

export const KINDS = /** @type {Kind[]} */ (Object.keys(SEALS));

/** @param {Kind} kind */
export function seal(kind) {
  return h("span", { class: "seal", "data-kind": kind, lang: "ja", "aria-hidden": "true" }, SEALS[kind]);
}

/**
 * A card as it is printed. Screen readers skip it, so its words must also stand beside it.
 * @param {Card} card
 */
export function cardFace(card) {
  const verses = card.upper ? `${card.upper} ${card.lower}`.split(" ") : [];
  const longest = Math.max(1, ...verses.map((verse) => verse.length));
  return frame(
    card,
    portrait(card, "whole"),
    h("span", { class: "card-poet", "--length": card.poet.length }, card.poet),
    h(
      "span",
      { class: "card-poem", "--length": longest },
      verses.map((verse) => h("span", {}, verse)),
    ),
    seal(card.kind),
  );
}

/**
 * A card too small for words.
 * @param {Card} card
 */
export function smallCard(card) {
  return frame(card, portrait(card, "close"));
}

/**
 * @param {Card} card
 * @param {...Element} contents
 */
function frame(card, ...contents) {
  const paper = h("span", { class: "card-paper" }, contents);
  return h("span", { class: "card", "data-kind": card.kind, lang: "ja", "aria-hidden": "true" }, paper);
}

/**
 * The grabbing card, in columns of five kana as it is printed. Screen readers skip it too.
 * @param {Card} card
 */
export function torifuda(card) {
  const kana = card.torifuda ?? "";
  const columns = [kana.slice(0, 5), kana.slice(5, 10), kana.slice(10)].map((column) =>
    h("span", { class: column.length > 5 && "crowded" }, column),
  );
  return h("span", { class: "torifuda", lang: "ja", "aria-hidden": "true" }, columns);
}
