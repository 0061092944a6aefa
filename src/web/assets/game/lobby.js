/** The view of a game that waits for its guests. */
/** @import { Game } from "./state.js" */
/** @import { Visitor } from "./visitor.js" */
import { t } from "../i18n/language.js";
import { setTitle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { createSeating } from "./seating.js";

/**
 * @param {Game} game
 * @param {Visitor} visitor
 */
export function lobbyView(game, visitor) {
  const seating = createSeating(game, visitor);
  const title = h("h1", { tabindex: -1 }, t("lobby.title"));
  setTitle(t("lobby.title"));
  return {
    element: h(
      "div",
      {},
      h("header", { class: "banner" }, h("p", {}, t("app.name")), title),
      h("div", { class: "page overlapping" }, h("div", { class: "panel lobby" }, seating.element)),
    ),
    show: seating.show,
    focus: () => title.focus(),
  };
}
