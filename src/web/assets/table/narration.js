/** Says what a draw did, and why. */
/** @import { Effect, Transfer } from "../api/types.js" */
/** @import { Draw, Scene } from "./scene.js" */
import { cardOf, poetName } from "../cards/catalogue.js";
import { paragraph, t } from "../i18n/language.js";
import { seatName } from "./scene.js";

/** Beyond this, transfers to one place are summed up rather than listed. */
const MOST_TRANSFERS_LISTED = 3;

/**
 * @param {Draw} draw
 * @param {Transfer} transfer
 */
function tellTransfer(draw, { from, to, cards }) {
  const values = {
    count: cards.length,
    from: from === null ? "" : seatName(draw, from),
    to: to === null ? "" : seatName(draw, to),
  };
  if (from === null) return t("tell.fromPot", values);
  return t(to === null ? "tell.toPot" : "tell.fromSeat", values);
}

/** @param {Draw} draw */
function tellTransfers(draw) {
  const { transfers } = draw;
  if (transfers.length <= MOST_TRANSFERS_LISTED || transfers.some(({ to }) => to !== transfers[0].to)) {
    return transfers.map((transfer) => tellTransfer(draw, transfer));
  }
  const { to } = transfers[0];
  const count = transfers.reduce((sum, { cards }) => sum + cards.length, 0);
  return [to === null ? t("tell.allToPot", { count }) : t("tell.fromAll", { count, to: seatName(draw, to) })];
}

/**
 * @param {Draw} draw
 * @param {Effect[]} effects
 * @param {string} name
 */
function tellTurnOrder(draw, effects, name) {
  const sentences = [];
  if (effects.filter((effect) => effect.do === "reverse").length % 2 === 1) sentences.push(t("tell.reverse"));
  if (effects.some((effect) => effect.do === "miss_turn")) sentences.push(t("tell.missTurn", { name }));
  if (draw.next === draw.seat) {
    const forEmptyPot = draw.potWasEmpty && effects.some((effect) => effect.if === "pot_empty");
    sentences.push(t(forEmptyPot ? "tell.againForEmptyPot" : "tell.again", { name }));
  }
  return sentences;
}

/**
 * @param {Scene} scene
 * @param {Draw} draw
 * @returns {{headline: string, outcome: string}}
 */
export function narrate(scene, draw) {
  const card = cardOf(draw.card);
  const name = seatName(draw, draw.seat);
  const effects = scene.rules.cards[card.number] ?? scene.rules.effects[card.kind] ?? [];
  const turned = t(`tell.${card.kind}`, { name, poet: poetName(card) });
  const results = [...tellTransfers(draw), ...tellTurnOrder(draw, effects, name)];
  const uneventful = effects.some((effect) => effect.do === "move") ? "tell.nothingToMove" : "tell.keeps";
  return {
    headline: paragraph(draw.by === "timeout" ? [t("tell.timeout"), turned] : [turned]),
    outcome: results.length > 0 ? paragraph(results) : t(uneventful),
  };
}

/**
 * The latest draw and whose turn follows, for a screen reader.
 * @param {Scene} scene
 */
export function announcement(scene) {
  const draw = scene.draws.at(-1);
  const sentences = draw ? Object.values(narrate(scene, draw)) : [];
  if (scene.turn !== null) sentences.push(t("tell.next", { name: seatName(scene, scene.turn) }));
  return paragraph(sentences);
}
