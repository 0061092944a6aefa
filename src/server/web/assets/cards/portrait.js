/** Chooses the figure, the dress and the scenery of a card, the same every time. */
/** @import { Card, Kind } from "../api/types.js" */
import { svg } from "../lib/dom.js";

/** Shown with a bow. The house rule in which archers reverse play names the same cards. */
const ARCHERS = new Set([11, 17, 39, 52, 75]);
/** The three of bishop's rank, who wear the standing collar. */
const ABBOTS = new Set([12, 66, 95]);
const BROCADES = 4;

/** @type {Record<Kind, [robe: string, lining: string, layer?: string][]>} */
const WARDROBE = {
  gentleman: [
    ["#2b2a30", "#c2352b"],
    ["#2f4a73", "#e5bd4c"],
    ["#3e6b57", "#e98a2e"],
    ["#4d7f9b", "#c2352b"],
    ["#6b4a35", "#9fc0a0"],
    ["#34304f", "#eb9d86"],
    ["#6f7a3c", "#8c2a1c"],
  ],
  lady: [
    ["#d9566b", "#f6c9cf", "#e5bd4c"],
    ["#e4813a", "#f7dc8f", "#b8322a"],
    ["#a8457e", "#eda3ae", "#9fc0a0"],
    ["#c93f36", "#f3b562", "#f6c9cf"],
    ["#e58fa0", "#b8322a", "#f7dc8f"],
  ],
  imperial_gentleman: [
    ["#b0702a", "#c2352b"],
    ["#5c3a7d", "#e5bd4c"],
    ["#8a5a2b", "#c2352b"],
  ],
  imperial_lady: [
    ["#7a4596", "#eda3ae", "#e5bd4c"],
    ["#b8322a", "#e5bd4c", "#a99bd6"],
  ],
  priest: [
    ["#35322f", "#d9a13f"],
    ["#55565a", "#c9793a"],
    ["#433a45", "#c4ad6a"],
  ],
  semimaru: [["#4f7477", "#b9793a"]],
  tengu: [["#efe4cb", "#c2352b"]],
};

/**
 * The scenery is the first of these things that the poem names.
 * @type {[RegExp, string][]}
 */
const SCENERY = [
  [/紅葉|もみぢ|くれなゐ|紅/, "maples"],
  [/桜|花/, "blossoms"],
  [/月|有明/, "moon"],
  [/雪|霜/, "snow"],
  [/波|浪|海|浦|川|滝|舟|潟|江|わたの原/, "water"],
  [/山|峰|嶺/, "hills"],
];

/** @param {Card} card */
function figureOf({ kind, number }) {
  if (kind === "imperial_gentleman") return "emperor";
  if (kind === "imperial_lady") return "empress";
  if (ABBOTS.has(number)) return "abbot";
  if (ARCHERS.has(number)) return "archer";
  return kind === "gentleman" && number % 3 === 0 ? "gentleman-at-ease" : kind;
}

/** @param {Card} card */
function sceneryOf({ upper, lower }) {
  return SCENERY.find(([words]) => words.test(`${upper}${lower}`))?.[1] ?? "grasses";
}

/**
 * The picture on a card.
 * @param {Card} card
 * @param {"whole" | "close"} framing `close` is for cards too small to show scenery
 */
export function portrait(card, framing) {
  const outfits = WARDROBE[card.kind];
  const [robe, lining, layer] = outfits[card.number % outfits.length];
  const whole = framing === "whole";
  return svg(
    "svg",
    {
      class: "portrait",
      viewBox: whole ? "0 0 200 162" : "40 0 112 162",
      "aria-hidden": "true",
      "--robe": robe,
      "--lining": lining,
      "--layer": layer,
      "--brocade": `url(#brocade-${card.number % BROCADES})`,
    },
    whole && [svg("use", { href: "#mist" }), card.upper && svg("use", { href: `#${sceneryOf(card)}` })],
    svg("use", { class: "figure", href: `#${figureOf(card)}` }),
  );
}
