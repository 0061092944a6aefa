/** The view for a projector: every table, the ranking so far, and what the organiser does next. */
/** @import { Match } from "./saved.js" */
/** @import { Survey } from "./survey.js" */
import { createConnectionLine, say } from "../game/status.js";
import { listOf, paragraph, t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { countGamesAhead, skipGamesAhead, tablesAhead } from "./catch-up.js";
import { openCode, staleCodesNote } from "./codes.js";
import { saveRanking, saveRecords } from "./downloads.js";
import { openFiles } from "./files.js";
import { openPeople } from "./people.js";
import { rankingTables } from "./ranking.js";
import { abandon, dealAgain, dealMatches, openTables, startRound, takeBackRound } from "./rounds.js";
import { keptEvening } from "./saved.js";
import { arrangement, currentMatches, currentRound, namesPresent } from "./schedule.js";
import { unfinished, watchEvening } from "./survey.js";
import { createTableCard } from "./table-card.js";

/** @param {number[]} tables */
const tableNumbers = (tables) => ({ count: tables.length, tables: listOf(tables.map((table) => String(table + 1))) });

/** @param {Survey} survey */
const isOver = (survey) => currentRound(survey.evening) === survey.evening.rounds && unfinished(survey).length === 0;

/** @param {Survey} survey */
function headline(survey) {
  const [round, { rounds }] = [currentRound(survey.evening), survey.evening];
  if (round === 0) return t("evening.ready");
  return isOver(survey) ? t("evening.over") : t("evening.round", { round, rounds });
}

/** @param {Survey} survey */
function news(survey) {
  const { evening, ranking } = survey;
  const [round, open] = [currentRound(evening), unfinished(survey).map(({ table }) => table)];
  const { tables, seats } = arrangement(evening);
  const people = namesPresent(evening).length;
  if (round === 0) return people > 1 ? t("evening.plan", { count: tables, seats, people }) : "";
  const sentences = [open.length > 0 ? t("evening.playing", tableNumbers(open)) : t("evening.roundOver", { round })];
  if (ranking.uncounted > 0) sentences.push(t("evening.uncounted", { count: ranking.uncounted }));
  return paragraph(sentences);
}

/**
 * @param {"abandon" | "takeBack" | "skip"} what
 * @param {Record<string, number>} [values]
 */
const confirmed = (what, values) =>
  askToConfirm({
    question: t(`evening.${what}.ask`, values),
    consequence: t(`evening.${what}.why`),
    action: t(`evening.${what}`),
  });

/**
 * @param {{onCodes(): void, onClosed(): void}} exits
 * @param {AbortSignal} stop
 */
export function overview({ onCodes, onClosed }, stop) {
  const [problem, connection] = [problemLine(), createConnectionLine()];
  const watcher = watchEvening(show, connection.show, stop);
  /** @type {Map<string, ReturnType<typeof createTableCard>>} kept between surveys, so that a button keeps the focus */
  let cards = new Map();
  /** @type {Survey | undefined} */
  let shown;
  let isActing = false;

  /** @param {(survey: Survey) => Promise<unknown>} action which is given the games as they stand now */
  const act = (action) =>
    problem.attempt(async () => {
      isActing = true;
      try {
        await action(await watcher.look());
      } finally {
        isActing = false;
        watcher.refresh();
      }
    });

  /** @param {Survey} survey */
  async function goOn(survey) {
    if (tablesAhead(survey).length > 0) return;
    if (survey.evening.matches.some(({ id }) => id === null)) await dealMatches();
    else if (unfinished(survey).length === 0 && !isOver(survey)) await startRound(currentRound(survey.evening) + 1);
  }

  /** @param {Match} match */
  function cardFor(match) {
    async function abandonMatch() {
      if (!(await confirmed("abandon", { number: match.table + 1 }))) return;
      const { latest } = keptEvening().tables[match.table];
      if (latest.id === match.id) await abandon(latest);
    }
    return createTableCard(match, {
      code: () => openCode(match.table),
      abandon: () => act(abandonMatch),
      dealAgain: () => act(() => dealAgain(match)),
    });
  }

  /** @type {(survey: Survey) => boolean} */
  const mayTakeBack = ({ evening, games }) =>
    currentRound(evening) > 0 && currentMatches(evening).every(({ id }) => games.get(id)?.status === "waiting");

  const title = h("h1", { tabindex: -1 }, t("evening.title"));
  const status = h("p", { role: "status" });
  const next = button("", () => act(goOn), "primary");
  const takeBack = button(t("evening.takeBack"), () =>
    act(async () => (await confirmed("takeBack")) && mayTakeBack(await watcher.look()) && takeBackRound()),
  );
  const results = [
    button(t("files.ranking"), () => problem.attempt(saveRanking), "primary"),
    button(t("files.records"), () => problem.attempt(saveRecords)),
  ];
  const aheadText = h("p");
  const ahead = h(
    "div",
    { class: "note stack", hidden: true },
    aheadText,
    h(
      "div",
      { class: "actions" },
      button(t("evening.count"), () => act(countGamesAhead), "primary"),
      button(t("evening.skip"), () => act(async (survey) => (await confirmed("skip")) && skipGamesAhead(survey))),
    ),
  );
  const tables = h("div", { class: "table-cards" });
  const ranking = h("div", { class: "ranking" });
  for (const control of [next, takeBack, ...results]) control.hidden = true;

  /** @param {Survey} survey */
  function showTables({ evening, games }) {
    const matches = currentMatches(evening);
    const keys = matches.map((match) => JSON.stringify(match));
    if (!shown || String(keys) !== String([...cards.keys()])) {
      cards = new Map(matches.map((match, index) => [keys[index], cardFor(match)]));
      const elements = [...cards.values()].map(({ element }) => element);
      fill(tables, elements.length > 0 ? elements : h("p", { class: "hint" }, t("evening.noTables")));
    }
    matches.forEach((match, index) => cards.get(keys[index])?.show(games.get(match.id)));
  }

  /** @param {Survey} survey */
  function show(survey) {
    const round = currentRound(survey.evening);
    const isDealt = survey.evening.matches.every(({ id }) => id !== null);
    // While this page deals, a table is ahead of it for a moment.
    const tablesFound = isActing && ahead.hidden ? [] : tablesAhead(survey);
    say(title, headline(survey));
    say(status, news(survey));
    say(next, t("evening.start", { round: round + Number(isDealt) }));
    say(aheadText, t("evening.ahead", tableNumbers(tablesFound)));
    ahead.hidden = tablesFound.length === 0;
    next.hidden = !ahead.hidden || isOver(survey) || (isDealt && unfinished(survey).length > 0);
    takeBack.hidden = !mayTakeBack(survey);
    for (const result of results) result.hidden = !ahead.hidden || !isOver(survey);
    showTables(survey);
    const { people } = survey.ranking;
    if (survey.ranking !== shown?.ranking)
      fill(ranking, people.length > 0 ? rankingTables(people) : h("p", { class: "hint" }, t("evening.noRanking")));
    shown = survey;
  }

  const controls = h(
    "div",
    { class: "actions" },
    next,
    takeBack,
    results,
    button(t("people.title"), () => openPeople(watcher.refresh)),
    button(t("codes.title"), () => problem.attempt(() => openTables().then(onCodes))),
    button(t("files.title"), () => openFiles(onClosed)),
  );
  return h(
    "div",
    { class: "overview" },
    connection.element,
    h("header", {}, h("div", {}, title, status), controls),
    problem.element,
    staleCodesNote(),
    ahead,
    h(
      "div",
      { class: "overview-halves" },
      tables,
      h(
        "section",
        { class: "panel stack", "aria-labelledby": "ranking" },
        h("h2", { id: "ranking" }, t("evening.ranking")),
        ranking,
      ),
    ),
  );
}
