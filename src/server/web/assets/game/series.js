/** Games that follow one another at one table: their running tally, and the way to the next. */
/** @import { GameNow, Standing } from "../api/types.js" */
import { isProblem } from "../api/client.js";
import { getGame, getStandings, rematchGame } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { randomHex } from "../lib/random.js";
import { planJoin } from "./joining.js";
import { keepTokens, requireStorage, tokensFor } from "./tokens.js";

const MOST_GAMES_TALLIED = 100;
const COLUMNS = /** @type {const} */ (["wins", "cards", "games"]);

/**
 * This game and those before it, as far back as the server still has them.
 * @param {GameNow} game
 */
async function seriesUpTo(game) {
  const ids = [game.id];
  try {
    while (game.rematch_of && ids.length < MOST_GAMES_TALLIED) {
      game = await getGame(game.rematch_of);
      ids.unshift(game.id);
    }
  } catch (error) {
    if (!isProblem(error, "not_found")) throw error;
  }
  return ids;
}

/** @param {Standing[]} standings */
function tallyTable(standings) {
  const headings = COLUMNS.map((column) => h("th", { scope: "col" }, t(`series.${column}`)));
  const rows = standings.map((standing) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, standing.name)),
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
 * The tally so far, filled in when it arrives; nothing for the first game of a series.
 * @param {GameNow} game
 * @param {string} [variant]
 */
export function tallyOf(game, variant = "") {
  if (!game.rematch_of) return null;
  const problem = problemLine();
  const section = h("section", { class: `stack ${variant}` }, h("h2", {}, t("series.title")), problem.element);
  void problem.attempt(async () => {
    const ids = await seriesUpTo(game);
    const { standings, skipped } = await getStandings(ids);
    section.hidden = standings.length === 0;
    fill(section, h("h2", {}, t("series.after", { count: ids.length - skipped.length })), tallyTable(standings));
  });
  return section;
}

/**
 * Goes to the rematch, which the host makes and in which a guest takes the same seat.
 * @param {GameNow} ended
 * @param {boolean} seated whether this browser was a guest at the end
 */
export async function goToRematch({ id, rematch }, seated) {
  const { host } = tokensFor(id);
  if (host) {
    requireStorage();
    const { game, token } = await rematchGame(id, host);
    keepTokens(game.id, { host: token, unseen: !rematch });
    rematch = game.id;
  }
  // The next page sends it, as it does any join that has had no answer.
  if (rematch && seated && !tokensFor(rematch).guest) planJoin(rematch, { entropy: randomHex() });
  location.assign(`/games/${rematch}`);
}
