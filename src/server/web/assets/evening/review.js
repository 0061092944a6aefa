/** Shows what a copy of the evening cannot know, and asks: the games that it lacks, its tables, and who is here. */
/** @import { Placed, Series } from "./catch-up.js" */
/** @import { Evening } from "./saved.js" */
import { Problem } from "../api/client.js";
import { hasEnded, statusOf } from "../game/state.js";
import { language, listOf, t } from "../i18n/language.js";
import { button, field, form, openDialog, select, submitButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { cameToNothing, guessRounds, lookUp, lookUpTable, withGames } from "./catch-up.js";
import { sentOnlyByButton, tickBox } from "./forms.js";
import { abandon, openTable } from "./rounds.js";
import { LIMITS } from "./saved.js";
import { currentMatches, currentRound, peopleAmong, seatedIn } from "./schedule.js";

/**
 * @param {Placed} match
 * @param {(round: number) => void} onChoose
 */
function gameItem({ game, table, players, round }, onChoose) {
  const time = new Date(game.created_at).toLocaleTimeString(language, { timeStyle: "short" });
  const title = t("review.game", { number: table + 1, time });
  const status = statusOf(game);
  const state = status === "playing" ? t("review.playing") : t(`evening.status.${status}`);
  /** @type {[string, string][]} */
  const rounds = Array.from({ length: LIMITS.rounds + 1 }, (_, each) => [
    String(each),
    each === 0 ? t("review.leaveOut") : t("review.round", { round: each }),
  ]);
  const choice = select(rounds, String(round), { "aria-label": title });
  choice.addEventListener("change", () => onChoose(Number(choice.value)));
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, title), ` · ${state}`, h("p", { class: "hint" }, listOf(peopleAmong(players)))),
    cameToNothing(game) ? h("span", { class: "hint" }, t("review.void")) : choice,
  );
}

/**
 * Moves each table on to its newest game. One that is not to count is ended, since the next must follow it.
 * @param {Evening} evening
 * @param {Series[]} series
 */
async function moveTablesOn(evening, series) {
  for (const { table, links, first } of series) {
    const newest = links.at(-1);
    if (!newest) continue;
    if (!newest.token || !(evening.tables[table] || first)) {
      evening.tables[table] = await openTable(evening);
      continue;
    }
    const latest = { id: newest.game.id, token: newest.token };
    if (!hasEnded(newest.game) && !evening.matches.some(({ id }) => id === latest.id)) await abandon(latest);
    evening.tables[table] = { ...(evening.tables[table] ?? { first, screen: true }), latest };
  }
}

/**
 * @param {Evening} evening
 * @param {(reviewed: Evening) => void} onReviewed nothing changes unless the organiser agrees
 */
export async function openReview(evening, onReviewed) {
  const { known, series } = await lookUp(evening);
  const problem = problemLine();
  const games = h("ul", { class: "found-games" });
  const gamesHint = h("p");
  const gaps = h("div", { class: "stack" });
  const people = h("div", { class: "attendance" });
  const link = h("input", { spellcheck: "false" });
  /** @type {Map<string | null, number>} the organiser's own choices, by game */
  const chosenRounds = new Map();
  /** @type {Map<string, boolean>} and by name */
  const chosenPresence = new Map();

  function foundGames() {
    const guesses = guessRounds(evening, known, series);
    return guesses.map((match) => ({ ...match, round: chosenRounds.get(match.id) ?? match.round }));
  }

  /** The evening as it would be. If its last round is new to this copy, those who have a seat in it are here. */
  function outcome() {
    const result = withGames(evening, known, foundGames());
    const last = currentMatches(result.evening);
    const isNew = last.length > 0 && last.every((match) => !evening.matches.some(({ id }) => id === match.id));
    const seated = seatedIn(result.evening, last);
    for (const person of result.evening.people) {
      const guess = isNew ? seated.includes(person.name) : person.present;
      person.present = chosenPresence.get(person.name) ?? guess;
    }
    return result;
  }

  /**
   * @param {Evening} reviewed
   * @param {number} round
   */
  function gapNote(reviewed, round) {
    const matches = reviewed.matches.filter((match) => match.round === round);
    const seated = seatedIn(reviewed, matches);
    const missing = evening.people.filter(({ name, present }) => present && !seated.includes(name));
    const names = listOf(missing.map(({ name }) => name));
    return missing.length > 0 && h("p", { class: "note" }, t("review.gap", { round, names }));
  }

  function showPeople() {
    const reviewed = outcome().evening;
    const rounds = Array.from({ length: currentRound(reviewed) }, (_, index) => index + 1);
    fill(gaps, ...rounds.map((round) => gapNote(reviewed, round)));
    const ticks = reviewed.people.map(({ name, present }) => {
      const tick = tickBox(name, present, () => chosenPresence.set(name, tick.box.checked));
      return tick.element;
    });
    fill(people, ticks);
  }

  function showGames() {
    const items = foundGames().map((match) =>
      gameItem(match, (round) => {
        chosenRounds.set(match.id, round);
        showPeople();
      }),
    );
    fill(games, items);
    fill(gamesHint, t(items.length > 0 ? "review.found" : "review.none"));
    showPeople();
  }

  async function addTable() {
    if (!link.value.trim()) throw new Problem("evening_no_table");
    const added = await lookUpTable(link.value, series.length);
    const had = [
      ...evening.tables.map(({ first }) => first.id),
      ...evening.matches.map(({ id }) => id),
      ...series.flatMap(({ links }) => links.map(({ game }) => game.id)),
    ];
    if (added.links.some(({ game }) => had.includes(game.id))) throw new Problem("evening_table_known");
    series.push(added);
    link.value = "";
    showGames();
  }

  async function agree() {
    // The organiser has yet to see this table's games.
    if (link.value.trim()) return addTable();
    const { evening: reviewed, doubled } = outcome();
    if (doubled) throw new Problem("evening_doubled");
    await moveTablesOn(reviewed, series);
    onReviewed(reviewed);
    dialog.close();
  }

  showGames();
  const contents = form(
    { class: "stack" },
    () => problem.attempt(agree),
    gamesHint,
    games,
    gaps,
    field(t("review.link", { count: evening.tables.length }), link),
    button(t("review.add"), () => problem.attempt(addTable)),
    problem.element,
    h("fieldset", {}, h("legend", {}, t("review.people")), people),
    submitButton(t("review.agree")),
  );
  const title = t("review.title");
  const dialog = openDialog(title, "wide stack insistent", h("h2", {}, title), sentOnlyByButton(contents));
}
