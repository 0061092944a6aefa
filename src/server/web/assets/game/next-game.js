/** The way on from an ending: to play again, or to the game that the table has got to. */
/** @import { GameNow, Part } from "../api/types.js" */
/** @import { Game } from "./state.js" */
import { client } from "../api/client.js";
import { readable } from "../i18n/furigana.js";
import { paragraph, t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { hostGame, startAtOneScreen } from "../setup/host.js";
import { playJanken } from "../setup/janken.js";
import { seatName } from "../table/scene.js";
import { followSeries } from "./series.js";
import { hasEnded } from "./state.js";
import { say } from "./status.js";
import { keepTokens } from "./tokens.js";

/** @param {Pick<Part, "game" | "role">} part */
function goTo({ game, role }) {
  if (role === "reserved") client.planClaim(game);
  location.assign(served(`/games/${game.id}`));
}

/** @param {string} id */
async function playAgain(id) {
  const game = await client.rematch(id);
  keepTokens(game.id, { unseen: true });
  await startAtOneScreen(game);
  goTo({ game, role: "host" });
}

/**
 * A rematch keeps its first seat, so a new round needs a new game. This browser links the two, for the tally.
 * @param {Game} game at one screen
 */
async function playJankenAgain({ id, created, scene }) {
  const first = await playJanken(scene.seats.map(({ role }, seat) => ({ role, name: seatName(scene, seat) })));
  if (first === null) return;
  const players = created.seats.map(({ name, role }) => ({ name, role: role === "guest" ? "open" : role }));
  await hostGame({ players, first, rules: created.rules, turn_seconds: created.turn_seconds ?? undefined }, (next) => {
    keepTokens(id, { followedBy: next });
    keepTokens(next, { follows: id });
  });
}

/**
 * What to tell someone whose part in a series is over, if it is.
 * @param {Part} part
 */
function farewell({ reason }) {
  if (reason === null) return "";
  const why = reason === "interrupted" ? [] : [t(`series.out.${reason}`)];
  return paragraph([...why, t("series.askHost")]);
}

/** @param {Part} part in a later game */
export function newsOf(part) {
  const { game, role, reason } = part;
  if (reason) return farewell(part);
  if (hasEnded(game)) return t(role === "guest" || role === "reserved" ? "series.laterAwaited" : "series.later");
  return t(role === "reserved" ? "series.ready" : "series.begun");
}

/**
 * @param {Game} game
 * @param {GameNow} now
 */
export function createNextGame(game, now) {
  const { first, seats } = game.created;
  const problem = problemLine();
  const stop = new AbortController();
  /** @type {Pick<Part, "game" | "role">} */
  let newest = { game: now, role: "none" };
  const news = h("p", { class: "series-news", role: "status" });
  const again = button(readable("ending.again"), () => problem.attempt(() => playAgain(game.id)), "primary");
  const janken = button(readable("ending.janken"), () => problem.attempt(() => playJankenAgain(game)));
  const enter = button("", () => problem.attempt(async () => goTo(newest)), "primary");
  const latest = h("a", { class: "button primary" }, t("series.latest"));
  const actions = h("div", { class: "actions next-game", hidden: true }, again, janken, enter, latest);

  /** @param {Part} part in this game, which is the latest */
  function ownNews(part) {
    if (part.role === "none") return now.interrupted ? t("series.askHost") : farewell(part);
    if (part.role !== "host") return t("series.awaited");
    return first === null ? "" : t("ending.firstAgain", { name: seatName(game.scene, first) });
  }

  /** @type {(current: GameNow, part: Part) => void} */
  function show(current, part) {
    newest = part;
    // For a guest whose reserved seat was released here, the server names the game before.
    const isLater = current.id !== game.id && current.created_at >= now.created_at;
    // The server has been restored from a copy that was made before the end, or lets an interrupted game go on.
    if (current.id === game.id && (current.head !== now.head || !hasEnded(current))) return location.reload();
    say(news, isLater ? newsOf(part) : ownNews(part));
    again.hidden = isLater || part.role !== "host";
    janken.hidden = again.hidden || first === null || seats.some(({ role }) => role === "open");
    enter.hidden = hasEnded(current);
    say(enter, t(part.role === "reserved" ? "series.join" : "series.next"));
    // Someone who has left the series knows only their own last game.
    latest.hidden = !isLater || !hasEnded(current) || (part.role === "none" && !current.listed);
    latest.href = served(`/games/${current.id}`);
    actions.hidden = again.hidden && enter.hidden && latest.hidden;
  }

  problem.load(() => followSeries(now, show, stop.signal));
  return { elements: [actions, news, problem.element], close: () => stop.abort() };
}
