/** The view of a game that waits for its guests. */
/** @import { Feed } from "./feed.js" */
/** @import { Visitor } from "./visitor.js" */
import { t } from "../i18n/language.js";
import { setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { createSeating } from "./seating.js";
import { tallyOf } from "./tally.js";
import { termsOf } from "./terms.js";

/**
 * @param {Feed} feed
 * @param {Visitor} visitor
 */
export function lobbyView(feed, visitor) {
  const seating = createSeating(feed, visitor);
  const game = feed.latest();
  const terms = termsOf(game);
  const limit = game.turnSeconds && ` · ${t("terms.brief", { count: game.turnSeconds })}`;
  const title = h("h1", { tabindex: -1 }, t("lobby.title"));
  setTitle(t("lobby.title"));
  return {
    element: h(
      "div",
      {},
      h("header", { class: "banner" }, h("p", {}, terms.title, limit), title),
      h(
        "div",
        { class: "page overlapping lobby" },
        h("div", { class: "panel" }, seating.element),
        h("section", { class: "panel stack" }, h("h2", {}, t("setup.rules")), terms.limit, terms.dolls, terms.list),
        tallyOf(feed.now(), "panel"),
      ),
    ),
    show: seating.show,
    focus: () => title.focus(),
  };
}
