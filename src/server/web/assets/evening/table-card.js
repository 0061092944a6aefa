/** One table on the projector: who sits there, and how far they have got. */
/** @import { GameNow } from "../api/types.js" */
/** @import { Match } from "./saved.js" */
import { hasEnded, statusOf } from "../game/state.js";
import { t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";

/**
 * @param {Match} match
 * @param {GameNow} [game]
 */
function seatItems({ players }, game) {
  return players.map(({ name, role }, seat) => {
    const hasWon = game?.result?.winners.includes(seat);
    return h(
      "li",
      { class: hasWon && "won" },
      h("bdi", {}, name),
      role === "doll" && [icon("doll"), h("span", { class: "unseen" }, t("role.doll"))],
      hasWon && h("small", {}, t("evening.won")),
      h("span", { class: "held" }, game?.result?.scores[seat] ?? game?.table?.hands[seat].length),
    );
  });
}

/**
 * @param {Match} match
 * @param {{code(): void, abandon(): void, dealAgain(): void}} actions
 */
export function createTableCard(match, actions) {
  const title = t("evening.table", { number: match.table + 1 });
  const state = h("p", { class: "state" });
  const progress = h("progress", { "aria-label": t("evening.progress"), value: 0 });
  const noScreen = h("p", { class: "note" }, t("evening.noScreen"));
  const seats = h("ol");
  const abandon = button(t("evening.abandon"), actions.abandon, "small");
  const again = button(t("evening.dealAgain"), actions.dealAgain, "small");
  const element = h(
    "section",
    { class: "table-card", "aria-label": title },
    h("header", {}, h("h2", {}, title), state),
    progress,
    noScreen,
    seats,
    h("div", { class: "actions" }, button(t("evening.code"), actions.code, "small"), abandon, again),
  );
  return {
    element,
    /**
     * @param {GameNow | undefined} game
     * @param {boolean} hasScreen
     */
    show(game, hasScreen) {
      const status = game ? statusOf(game) : match.id ? "missing" : "planned";
      const drawn = game?.table?.drawn ?? 0;
      const left = game?.table?.decks.reduce((sum, cards) => sum + cards) ?? 1;
      element.dataset.status = status;
      state.textContent = t(`evening.status.${status}`, { count: left });
      progress.value = status === "finished" ? 1 : drawn / (drawn + left);
      noScreen.hidden = hasScreen || status !== "waiting";
      fill(seats, seatItems(match, game));
      abandon.hidden = !game || hasEnded(game);
      again.hidden = !["abandoned", "interrupted", "missing"].includes(status);
    },
  };
}
