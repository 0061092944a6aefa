/** A table's shared screen. It is the host of each of the table's games in turn, and only the organiser makes the next. */
/** @import { Feed } from "../game/feed.js" */
/** @import { Game } from "../game/state.js" */
/** @import { Visitor } from "../game/visitor.js" */
import { hasEnded } from "../game/state.js";
import { tokensFor } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { button, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { icon } from "../lib/sprites.js";
import { goOnFrom } from "./stay.js";

/** @param {Feed} feed which has stopped */
export async function followTable(feed) {
  const { id } = feed.now();
  if (tokensFor(id).table && hasEnded(feed.latest())) await goOnFrom(id);
}

/**
 * What an ending has in place of "Play again".
 * @param {number} number the table's
 */
export function nextRoundNote(number) {
  return { elements: [h("p", { class: "series-news" }, t("screen.next", { number }))], close() {} };
}

/**
 * Before a game: who is to sit here, or else that nobody is. A game of dolls alone says that the table rests.
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function gatheringView({ id, status, scene }, visitor) {
  const name = t("evening.table", { number: tokensFor(id).table ?? "" });
  const title = h("h1", { tabindex: -1 }, name);
  const problem = problemLine();
  const seats = scene.seats.map((seat) => h("li", {}, icon(seat.role), h("bdi", {}, seat.name)));
  const start = button(t("screen.start"), () => problem.attempt(visitor.start), "primary");
  const isResting = scene.seats.every(({ role }) => role === "doll");
  const contents =
    status === "waiting" && !isResting
      ? [h("h2", {}, t("screen.seats")), h("ol", {}, seats), start, problem.element]
      : h("p", {}, t(isResting ? "screen.resting" : "screen.waiting"));
  setTitle(name);
  return {
    element: h(
      "div",
      { class: "gathering" },
      h("header", { class: "banner" }, title),
      h("div", { class: "page overlapping" }, h("section", { class: "panel stack" }, contents)),
    ),
    focus: () => title.focus({ preventScroll: true }),
  };
}
