/** The view for a projector: every table, the ranking so far, and what the organiser does next. */
/** @import { Match } from "./saved.js" */
/** @import { Survey } from "./survey.js" */
import { Problem } from "../api/client.js";
import { createConnectionLine, say } from "../game/status.js";
import { listOf, paragraph, t } from "../i18n/language.js";
import { askToConfirm } from "../lib/confirm.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { describeRules } from "../setup/rule-sets.js";
import { tablesAhead } from "./catch-up.js";
import { openCode, staleCodesNote } from "./codes.js";
import { saveRanking, saveRecords } from "./downloads.js";
import { openFiles } from "./files.js";
import { openPeople } from "./people.js";
import { rankingTables } from "./ranking.js";
import { openReview } from "./review.js";
import { abandon, dealAgain, dealMatches, openTables, startRound, takeBackRound } from "./rounds.js";
import { openRules } from "./rules.js";
import { keepEvening, keptEvening } from "./saved.js";
import { arrangement, currentMatches, currentRound, nameNow, namesPresent } from "./schedule.js";
import { unfinished, watchEvening } from "./survey.js";
import { createTableCard } from "./table-card.js";

/** @param {number[]} tables */
const tableNumbers = (tables) => ({ count: tables.length, tables: listOf(tables.map((table) => String(table + 1))) });

/**
 * Whether every game of this round was abandoned, as when another copy of the evening took it back.
 * @param {Survey} survey
 */
function isVoid({ evening, games }) {
  const matches = currentMatches(evening);
  return matches.length > 0 && matches.every(({ id }) => games.get(id)?.status === "abandoned");
}

/** @param {Survey} survey */
function isOver(survey) {
  const isLast = currentRound(survey.evening) === survey.evening.rounds;
  return isLast && unfinished(survey).length === 0 && !isVoid(survey) && tablesAhead(survey).length === 0;
}

/**
 * Until a table has finished, no result is lost. A game that the server lacks may have had one.
 * @param {Survey} survey
 */
function mayTakeBack({ evening, games }) {
  const hasNoResult = (/** @type {Match} */ { id }) => games.get(id)?.result === null;
  return currentRound(evening) > 0 && currentMatches(evening).every(hasNoResult);
}

/** @param {Survey} survey */
function headline(survey) {
  const [round, { rounds }] = [currentRound(survey.evening), survey.evening];
  if (round === 0) return t("evening.ready");
  return isOver(survey) ? t("evening.over") : t("evening.round", { round, rounds });
}

/** @param {Survey} survey */
function tablesPlaying(survey) {
  return unfinished(survey).flatMap(({ id, table }) => (survey.games.get(id)?.status === "playing" ? [table] : []));
}

/**
 * Says so if people have played different numbers of games.
 * @param {Survey} survey
 */
function unevenGames(survey) {
  const counts = survey.ranking.people.map(({ games }) => games);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  return fewest < most ? t("evening.uneven", { fewest, most }) : "";
}

/** @param {Survey} survey */
function news(survey) {
  const { evening, ranking } = survey;
  const round = currentRound(evening);
  const { tables, seats } = arrangement(evening);
  const people = namesPresent(evening).length;
  if (round === 0) return people > 1 ? t("evening.plan", { count: tables, seats, people }) : "";
  const playing = tablesPlaying(survey);
  const gathering = unfinished(survey).flatMap(({ table }) => (playing.includes(table) ? [] : [table]));
  const sentences = [];
  if (gathering.length > 0) sentences.push(t("evening.gathering", tableNumbers(gathering)));
  if (playing.length > 0) sentences.push(t("evening.playing", tableNumbers(playing)));
  if (sentences.length === 0) sentences.push(t(isVoid(survey) ? "evening.roundVoid" : "evening.roundOver", { round }));
  if (ranking.uncounted > 0) sentences.push(t("evening.uncounted", { count: ranking.uncounted }));
  return paragraph(sentences);
}

/** @param {Survey} survey */
function confirmTakeBack(survey) {
  const playing = tablesPlaying(survey);
  const begun = playing.length > 0 ? [t("evening.takeBack.begun", tableNumbers(playing))] : [];
  return askToConfirm({
    question: t("evening.takeBack.ask"),
    consequence: paragraph([...begun, t("evening.takeBack.why")]),
    action: t("evening.takeBack"),
  });
}

/** @param {number} table */
function confirmAbandon(table) {
  return askToConfirm({
    question: t("evening.abandon.ask", { number: table + 1 }),
    consequence: t("evening.abandon.why"),
    action: t("evening.abandon"),
  });
}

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

  /**
   * @param {Match} match
   * @param {Match} shownAs with names as they have been corrected
   */
  function cardFor(match, shownAs) {
    async function abandonMatch() {
      if (!(await confirmAbandon(match.table))) return;
      const { latest } = keptEvening().tables[match.table];
      if (latest.id !== match.id) throw new Problem("evening_not_hosted");
      await abandon(latest);
    }
    function showCode() {
      openCode(match.table);
      watcher.refresh();
    }
    return createTableCard(shownAs, {
      code: showCode,
      abandon: () => act(abandonMatch),
      dealAgain: () => act(() => dealAgain(match)),
    });
  }

  /** @param {Survey} survey */
  async function askToTakeBack(survey) {
    if (!(await confirmTakeBack(survey))) return;
    if (!mayTakeBack(await watcher.look())) throw new Problem("evening_has_result");
    await takeBackRound();
  }

  function review() {
    const evening = keptEvening();
    return openReview(evening, (reviewed) => {
      if (JSON.stringify(keptEvening()) !== JSON.stringify(evening)) throw new Problem("evening_changed");
      keepEvening(reviewed);
      watcher.refresh();
    });
  }

  const title = h("h1", { tabindex: -1 }, t("evening.title"));
  const status = h("p", { role: "status" });
  const next = button("", () => act(goOn), "primary");
  const takeBack = button(t("evening.takeBack"), () => act(askToTakeBack));
  const results = [
    button(t("files.ranking"), () => problem.attempt(saveRanking), "primary"),
    button(t("files.records"), () => problem.attempt(saveRecords)),
  ];
  const aheadText = h("p");
  const check = button(t("review.open"), () => problem.attempt(review), "primary");
  const ahead = h("div", { class: "note stack", hidden: true }, aheadText, h("div", { class: "actions" }, check));
  const rulesTitle = h("p", { class: "hint" });
  const unevenText = h("span");
  const lookForGames = button(t("review.look"), () => problem.attempt(review), "small");
  const uneven = h("p", { class: "note uneven" }, unevenText, lookForGames);
  const tables = h("div", { class: "table-cards" });
  const ranking = h("div", { class: "ranking" });
  const rankingPanel = h(
    "section",
    { class: "panel stack", "aria-labelledby": "ranking" },
    h("h2", { id: "ranking" }, t("evening.ranking")),
    ranking,
    uneven,
  );
  for (const element of [next, takeBack, ...results, rankingPanel]) element.hidden = true;

  function showRules() {
    problem.load(async () => say(rulesTitle, (await describeRules(keptEvening().rules)).title));
  }

  /** @param {Survey} survey */
  function showTables({ evening, games }) {
    const matches = currentMatches(evening);
    const corrected = matches.map((match) => ({
      ...match,
      players: match.players.map(({ name, role }) => ({ name: role === "doll" ? name : nameNow(evening, name), role })),
    }));
    const keys = corrected.map((match) => JSON.stringify(match));
    if (!shown || String(keys) !== String([...cards.keys()])) {
      cards = new Map(matches.map((match, index) => [keys[index], cardFor(match, corrected[index])]));
      const elements = [...cards.values()].map(({ element }) => element);
      fill(tables, elements.length > 0 ? elements : h("p", { class: "hint" }, t("evening.noTables")));
    }
    for (const [index, { id, table }] of matches.entries())
      cards.get(keys[index])?.show(games.get(id), evening.tables[table].screen);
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
    next.hidden = !ahead.hidden || isOver(survey) || isVoid(survey) || (isDealt && unfinished(survey).length > 0);
    takeBack.hidden = !ahead.hidden || !mayTakeBack(survey);
    for (const result of results) result.hidden = !isOver(survey);
    showTables(survey);
    const { people } = survey.ranking;
    if (survey.ranking !== shown?.ranking) fill(ranking, rankingTables(people));
    rankingPanel.hidden = people.length === 0;
    say(unevenText, unevenGames(survey));
    uneven.hidden = !unevenText.textContent;
    lookForGames.hidden = unfinished(survey).length > 0;
    if (JSON.stringify(survey.evening.rules) !== JSON.stringify(shown?.evening.rules)) showRules();
    shown = survey;
  }

  const controls = h(
    "div",
    { class: "actions" },
    next,
    takeBack,
    results,
    button(t("people.title"), () => openPeople(watcher.refresh)),
    button(t("setup.rules"), () => problem.attempt(() => openRules(watcher.refresh))),
    button(t("codes.title"), () => problem.attempt(() => openTables().then(onCodes))),
    button(t("files.title"), () => openFiles(onClosed)),
  );
  return h(
    "div",
    { class: "overview" },
    connection.element,
    h("header", {}, h("div", { class: "headline" }, title, rulesTitle, status), controls),
    problem.element,
    staleCodesNote(),
    ahead,
    h("div", { class: "overview-halves" }, tables, rankingPanel),
  );
}
