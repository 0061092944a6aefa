/** A series' running tally. */
/** @import { GameNow, Standing } from "../api/types.js" */
import { getStandings } from "../api/routes.js";
import { localiseSeats, t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { idBefore, idsUpTo } from "./series.js";
import { tokensFor } from "./tokens.js";

const COLUMNS = /** @type {const} */ (["wins", "cards", "games"]);

/** @param {Standing} standing */
export function remarkOn({ doll, ambiguous }) {
  return (doll || ambiguous) && h("small", {}, " ", t(doll ? "evening.doll" : "evening.ambiguous"));
}

/** @param {Standing[]} standings */
function tallyTable(standings) {
  const headings = COLUMNS.map((column) => h("th", { scope: "col" }, t(`series.${column}`)));
  const rows = standings.map((standing) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, localiseSeats(standing.name)), remarkOn(standing)),
      COLUMNS.map((column) => h("td", {}, standing[column])),
    ),
  );
  return h(
    "table",
    { class: "tally" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("series.name")), headings)),
    h("tbody", {}, rows),
  );
}

/**
 * The tally so far, filled in when it arrives; nothing for the first game of a series, or where the people change.
 * @param {GameNow} game
 * @param {string} [variant]
 */
export function tallyOf(game, variant = "") {
  if (!idBefore(game) || tokensFor(game.id).table) return null;
  const problem = problemLine();
  const section = h("section", { class: `stack ${variant}` }, h("h2", {}, t("series.title")), problem.element);
  problem.load(async () => {
    const ids = await idsUpTo(game);
    const { standings, skipped, chosen } = await getStandings(ids);
    section.hidden = standings.length === 0;
    const title = h("h2", {}, t("series.after", { count: ids.length - skipped.length }));
    const warning = chosen.length > 0 && h("p", { class: "note" }, t("series.chosen", { count: chosen.length }));
    fill(section, title, tallyTable(standings), warning);
  });
  return section;
}
