/** A table's shared screen. It is the host of each of the table's games in turn, and only the organiser makes the next. */
/** @import { GameNow } from "../api/types.js" */
/** @import { Feed } from "../game/feed.js" */
/** @import { Game } from "../game/state.js" */
/** @import { Visitor } from "../game/visitor.js" */
import { followSeries } from "../game/series.js";
import { hasEnded } from "../game/state.js";
import { tokensFor } from "../game/tokens.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { button, setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { icon } from "../lib/sprites.js";

/** @param {Feed} feed which has stopped */
export async function followTable(feed) {
  const ended = feed.now();
  if (!tokensFor(ended.id).table || !hasEnded(feed.latest())) return;
  const stop = new AbortController();
  /** @param {GameNow} current */
  function goTo({ id }) {
    if (id === ended.id) return;
    stop.abort();
    location.replace(served(`/games/${id}`));
  }
  await followSeries(ended, goTo, stop.signal);
}

/**
 * What an ending has in place of "Play again".
 * @param {number} number the table's
 */
export function nextRoundNote(number) {
  return { elements: [h("p", { class: "series-news" }, t("screen.next", { number }))], close() {} };
}

/**
 * Before a game: who is to sit here, or else that nobody is yet.
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function gatheringView({ id, status, scene }, visitor) {
  const name = t("evening.table", { number: tokensFor(id).table ?? "" });
  const title = h("h1", { tabindex: -1 }, name);
  const problem = problemLine();
  const seats = scene.seats.map((seat) => h("li", {}, icon(seat.role), h("bdi", {}, seat.name)));
  const start = button(t("screen.start"), () => problem.attempt(visitor.start), "primary");
  const contents =
    status === "waiting"
      ? [h("h2", {}, t("screen.seats")), h("ol", {}, seats), start, problem.element]
      : h("p", {}, t("screen.waiting"));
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
