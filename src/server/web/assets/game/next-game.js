/** The way on from an ending: to play again, or to the game that the table has got to. */
/** @import { GameNow } from "../api/types.js" */
/** @import { Phrase } from "../i18n/language.js" */
/** @import { Part } from "./series.js" */
/** @import { Game } from "./state.js" */
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { hostGame, startAtOneScreen } from "../setup/host.js";
import { playJanken } from "../setup/janken.js";
import { seatName } from "../table/scene.js";
import { followSeries, hostRematch, inherit, planClaim } from "./series.js";
import { hasEnded } from "./state.js";
import { say } from "./status.js";
import { keepTokens, tokensFor } from "./tokens.js";

/** @param {GameNow} game */
async function goTo(game) {
  await inherit(game);
  planClaim(game);
  location.assign(served(`/games/${game.id}`));
}

/** @param {string} id */
async function playAgain(id) {
  const next = await hostRematch(id);
  keepTokens(next.id, { unseen: true });
  await startAtOneScreen(next, tokensFor(next.id).host);
  await goTo(next);
}

/**
 * A rematch keeps its first seat, so a new round needs a new game. This browser links the two, for the tally.
 * @param {Game} game at one screen
 */
async function playJankenAgain({ id, created, scene }) {
  const first = await playJanken(scene.seats.map(({ role }, seat) => ({ role, name: seatName(scene, seat) })));
  if (first === null) return;
  const players = created.seats.map(({ name, role }) => ({ name: name ?? undefined, role }));
  await hostGame({ players, first, rules: created.rules, turn_seconds: created.turn_seconds ?? undefined }, (next) => {
    keepTokens(id, { followedBy: next });
    keepTokens(next, { follows: id });
  });
}

/**
 * @param {GameNow} later
 * @param {Part} part
 * @returns {Phrase}
 */
function newsOf(later, part) {
  if (hasEnded(later)) return part && part !== "host" ? "series.laterAwaited" : "series.later";
  if (part === "reserved") return "series.ready";
  return part || later.listed ? "series.begun" : "series.released";
}

/**
 * @param {Game} game
 * @param {GameNow} now
 */
export function createNextGame(game, now) {
  const { first, seats } = game.created;
  const problem = problemLine();
  const stop = new AbortController();
  let current = now;
  const news = h("p", { class: "series-news", role: "status" });
  const again = button(readable("ending.again"), () => problem.attempt(() => playAgain(game.id)), "primary");
  const janken = button(readable("ending.janken"), () => problem.attempt(() => playJankenAgain(game)));
  const enter = button("", () => problem.attempt(() => goTo(current)), "primary");
  const latest = h("a", { class: "button primary" }, t("series.latest"));
  const actions = h("div", { class: "actions next-game", hidden: true }, again, janken, enter, latest);

  /** @param {Part} part in this game, which is the latest */
  function ownNews(part) {
    if (part !== "host" && now.interrupted) return t("series.askHost");
    if (part !== "host") return part ? t("series.awaited") : "";
    return first === null ? "" : t("ending.firstAgain", { name: seatName(game.scene, first) });
  }

  /** @type {(found: GameNow, part: Part) => void} */
  function show(found, part) {
    current = found;
    const isLater = current.id !== game.id;
    // The server has been restored from a copy that was made before the end, or lets an interrupted game go on.
    if (!isLater && (current.head !== now.head || !hasEnded(current))) return location.reload();
    say(news, isLater ? t(newsOf(current, part)) : ownNews(part));
    again.hidden = isLater || part !== "host";
    janken.hidden = again.hidden || first === null || seats.some(({ role }) => role === "open");
    enter.hidden = hasEnded(current);
    say(enter, t(part === "reserved" ? "series.join" : "series.next"));
    latest.hidden = !isLater || !hasEnded(current);
    latest.href = served(`/games/${current.id}`);
    actions.hidden = !isLater && again.hidden;
  }

  problem.load(() => followSeries(now, show, stop.signal));
  return { elements: [actions, news, problem.element], close: () => stop.abort() };
}
