/** What the organiser does to an evening's games. Each step is kept as it is made, so any can be taken up again. */
/** @import { Evening, Hosted, Match, Table } from "./saved.js" */
import { isProblem, Problem } from "../api/client.js";
import { act, rematchGame } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { createAsHost } from "../setup/host.js";
import { changeEvening, keptEvening } from "./saved.js";
import { arrangement, currentMatches, currentRound, namesPresent, nextRound } from "./schedule.js";

export const FEWEST_PEOPLE = 2;

/** @param {Hosted} game which may be over already */
export async function abandon({ id, token }) {
  try {
    await act(id, "abandon", {}, token);
  } catch (error) {
    if (!isProblem(error, "game_over") && !isProblem(error, "game_interrupted")) throw error;
  }
}

/**
 * A table begins with a game that nobody plays, so that its code can be printed before anyone has a seat.
 * @param {Evening} evening
 * @returns {Promise<Table>}
 */
export async function openTable({ rules }) {
  const made = await createAsHost({ players: rules.min_players, rules, auto_start: false });
  if (!made) throw new Problem("evening_no_token");
  const first = { id: made.game.id, token: made.token };
  await abandon(first);
  return { first, latest: first, screen: false };
}

/** Makes as many tables as the next round needs. */
export async function openTables() {
  for (let kept = keptEvening(); kept.tables.length < arrangement(kept).tables; kept = keptEvening()) {
    const table = await openTable(kept);
    changeEvening(({ tables }) => tables.push(table));
  }
}

/** @param {number} index of a table whose latest game the server does not have */
async function replaceTable(index) {
  const question = t("evening.replace", { number: index + 1 });
  if (!(await askToConfirm({ question, consequence: t("evening.replace.why"), action: t("evening.replace.yes") })))
    throw new Problem("evening_elsewhere");
  const table = await openTable(keptEvening());
  changeEvening(({ tables }) => (tables[index] = table));
}

/** Tells the screens of the tables that this round leaves out, by a game that has only dolls and is never played. */
async function restTables() {
  const evening = keptEvening();
  const inUse = currentMatches(evening).map(({ table }) => table);
  for (const [index, { latest, screen }] of evening.tables.entries()) {
    if (!screen || inUse.includes(index)) continue;
    const dolls = Array(evening.rules.min_players).fill({ role: "doll" });
    try {
      const { game, token } = await rematchGame(latest.id, latest.token, dolls);
      const resting = { id: game.id, token };
      await abandon(resting);
      changeEvening(({ tables }) => Object.assign(tables[index], { latest: resting, screen: false }));
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
    }
  }
}

/** Makes the game of each match that has none. Asking twice for the same players gives the same game. */
export async function dealMatches() {
  for (;;) {
    const { matches, tables } = keptEvening();
    const match = matches.find(({ id }) => id === null);
    if (!match) return restTables();
    const { latest } = tables[match.table];
    try {
      const { game, token } = await rematchGame(latest.id, latest.token, match.players);
      changeEvening((evening) => {
        const planned = evening.matches.find(({ id, table }) => id === null && table === match.table);
        // Another tab may have come first.
        if (!planned || evening.tables[match.table].latest.id !== latest.id) return;
        planned.id = game.id;
        evening.tables[match.table].latest = { id: game.id, token };
      });
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
      await replaceTable(match.table);
    }
  }
}

/** @param {number} round which is not begun twice */
export async function startRound(round) {
  if (namesPresent(keptEvening()).length < FEWEST_PEOPLE) throw new Problem("evening_too_few");
  await openTables();
  changeEvening((evening) => {
    if (currentRound(evening) + 1 !== round) return;
    for (const { table, id } of currentMatches(evening))
      if (evening.tables[table].latest.id === id) evening.tables[table].screen = true;
    evening.matches.push(...nextRound(evening, t("setup.dollNames").split(" ")));
  });
  await dealMatches();
}

/** @param {Match} match whose game came to no result */
export async function dealAgain(match) {
  changeEvening((evening) => {
    if (currentMatches(evening).some(({ id }) => id === match.id)) evening.matches.push({ ...match, id: null });
  });
  await dealMatches();
}

/** Forgets a round that no table has finished. */
export async function takeBackRound() {
  const evening = keptEvening();
  const round = currentRound(evening);
  for (const { table } of currentMatches(evening)) await abandon(evening.tables[table].latest);
  changeEvening((kept) => (kept.matches = kept.matches.filter((match) => match.round !== round)));
}
