/** @import { Card, Kind } from "../api/types.js" */
import { served } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { withStandIn } from "./stand-in.js";

/**
 * The character in each kind's seal, which also stands beside the kind's name.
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
 * The server draws every card. Screen readers skip the picture, so its words must also stand beside it.
 * @param {Card} card
 */
export const cardFace = (card) => frame(card, card.images.face, `${card.poet}\n${card.upper ?? ""}`);

/**
 * A card too small for words.
 * @param {Card} card
 */
export const smallCard = (card) => frame(card, card.images.thumbnail, SEALS[card.kind]);

/**
 * Until the picture comes, the card is blank in its kind's colour.
 * @param {Card} card
 * @param {string} picture
 * @param {string} words
 */
function frame(card, picture, words) {
  const image = withStandIn(h("img", { src: served(picture), alt: "" }), words);
  return h("span", { class: "card", "data-kind": card.kind, "aria-hidden": "true" }, image);
}

/**
 * The grabbing card. Screen readers skip it too.
 * @param {Card} card
 */
export function torifuda({ images, torifuda: alt }) {
  const src = images.torifuda && served(images.torifuda);
  return withStandIn(h("img", { class: "torifuda", src, alt, lang: "ja", "aria-hidden": "true" }), alt ?? "");
}

/**
 * Fetches the pictures of a card that is about to be turned.
 * @param {Card} card
 */
export function preload({ images }) {
  for (const picture of [images.face, images.thumbnail]) new Image().src = served(picture);
}
