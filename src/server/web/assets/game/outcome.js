/** Who won, and with how many cards. */
/** @import { Result } from "../api/types.js" */
/** @import { Words } from "../i18n/language.js" */
/** @import { Scene } from "../table/scene.js" */
import { readable } from "../i18n/furigana.js";
import { listOf, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";
import { seatName } from "../table/scene.js";

/** @typedef {{scene: Scene, result: Result | null}} Outcome `result` is `null` for an abandoned game. */

/**
 * @param {Outcome} outcome
 * @returns {Words}
 */
export function headline({ result, scene }) {
  if (!result) return ["ending.abandoned"];
  if (result.winners.length === scene.seats.length) return ["ending.allTie"];
  const names = listOf(result.winners.map((seat) => seatName(scene, seat)));
  return ["ending.winners", { names, count: result.winners.length }];
}

/** @param {Outcome} outcome */
export function scoreTable({ scene, result }) {
  const order = scene.rules.winner === "most" ? -1 : 1;
  const scores = scene.hands
    .map((hand, seat) => ({ seat, score: hand.length, forfeited: scene.forfeited.includes(seat) }))
    .sort((a, b) => Number(a.forfeited) - Number(b.forfeited) || order * (a.score - b.score));
  const most = Math.max(1, ...scores.map(({ score }) => score));
  const rows = scores.map(({ seat, score, forfeited }) => {
    const won = result?.winners.includes(seat);
    const tag = won ? t("ending.winner") : forfeited && t("board.forfeited");
    return h(
      "tr",
      { class: won && "winner" },
      h("th", { scope: "row" }, h("bdi", {}, seatName(scene, seat)), tag && h("small", {}, tag)),
      h("td", { "--share": score / most }, h("span", {}, score)),
    );
  });
  const caption = readable(result ? `ending.${scene.rules.winner}` : "ending.pot", { count: scene.pot.length });
  return h("table", { class: "scores" }, h("caption", {}, caption), h("tbody", {}, rows));
}
