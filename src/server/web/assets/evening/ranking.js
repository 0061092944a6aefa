/** The ranking, in columns that fit a projector. */
/** @import { Standing } from "../api/types.js" */
import { remarkOn } from "../game/tally.js";
import { t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

export const RESULTS = /** @type {const} */ (["wins", "cards", "games"]);
export const HEADINGS = [t("evening.rank"), t("series.name"), ...RESULTS.map((result) => t(`series.${result}`))];

const ROWS_IN_ONE_COLUMN = 12;

/** @param {Standing} standing */
function row(standing) {
  return h(
    "tr",
    { "data-rank": standing.rank },
    h("td", {}, standing.rank),
    h("th", { scope: "row" }, h("bdi", {}, standing.name), remarkOn(standing)),
    RESULTS.map((result) => h("td", {}, standing[result])),
  );
}

/** @param {Standing[]} people */
export function rankingTables(people) {
  const half = people.length > ROWS_IN_ONE_COLUMN ? Math.ceil(people.length / 2) : people.length;
  const columns = [people.slice(0, half), people.slice(half)].filter((column) => column.length > 0);
  const headings = () => HEADINGS.map((label) => h("th", { scope: "col" }, label));
  return columns.map((column) =>
    h("table", {}, h("thead", {}, h("tr", {}, headings())), h("tbody", {}, column.map(row))),
  );
}
