/**
 * Keeps up with a game to its end, across lost connections. It polls rather than streams, because
 * `EventSource` hides the heartbeats that would tell a dead link from a quiet game.
 */
/** @import { GameEvent, GameNow } from "../api/types.js" */
/** @import { Game } from "./state.js" */
import { backOff, Problem } from "../api/client.js";
import { getEvents } from "../api/routes.js";
import { pause } from "../lib/time.js";
import { witness } from "./receipts.js";
import { apply, hasEnded } from "./state.js";
import { bestToken } from "./tokens.js";

/** With the grace, this notices a dead link within half of the shortest turn that the form offers. */
const WAIT_SECONDS = 3;
const IDLE_WAIT_SECONDS = 25;
/** How late an answer may be. Each failure allows as much again, in case the link is only slow. */
const GRACE_MS = 2000;
const LONGEST_GRACE_MS = 8000;
const CONNECTIONS_TO_A_HOST = 6;
/** The poll and the reply to a write leave the server together, so the one is never long after the other. */
const ECHO_MS = 250;

/** @typedef {ReturnType<typeof createFeed>} Feed */

/**
 * Whether the server's log has lost events that we hold, as it has once it is restored from a copy.
 * @param {Game} game
 * @param {{events: GameEvent[], game: GameNow}} news
 */
function isRewound({ version, head }, news) {
  const theirs = news.game.version === version ? news.game.head : news.events.find(({ seq }) => seq === version)?.hash;
  return news.game.version < version || (theirs !== undefined && theirs !== head);
}

/**
 * When one connection has died without a word, so have those that the browser keeps in reserve.
 * Asking on all at once finds a live one, where asking in turn would wait for each to time out.
 * @template T
 * @param {() => Promise<T>} send
 */
function onEveryConnection(send) {
  const tries = Array.from({ length: CONNECTIONS_TO_A_HOST }, send);
  return Promise.any(tries).catch(() => tries[0]);
}

/**
 * @param {Game} game with every event so far
 * @param {GameNow} now what the server says of it, which has what no event does: the deadline and the series
 * @param {object} listeners
 * @param {(games: Game[]) => void} listeners.onNews at every answer, with the game after each new event
 * @param {(trouble: Problem) => void} listeners.onTrouble
 * @param {() => void} listeners.onRestored when the server has gone back to a backup, after which the feed stops
 */
export function createFeed(game, now, { onNews, onTrouble, onRestored }) {
  let attempt = new AbortController();
  let answered = new AbortController();
  let failures = 0;
  /** After a break in the polls, the next does not wait, and checks that the log is still the one we hold. */
  let unbroken = true;
  let stopped = false;

  /** Drops the poll or the pause in hand, and asks again at once. */
  const refresh = () => attempt.abort();

  async function ask() {
    const wait = unbroken ? (document.hidden ? IDLE_WAIT_SECONDS : WAIT_SECONDS) : 0;
    const timeout = wait * 1000 + Math.min(GRACE_MS * (failures + 1), LONGEST_GRACE_MS);
    const poll = { wait, timeout, signal: attempt.signal };
    const due = performance.now() + wait * 1000 - ECHO_MS;
    const send = () => getEvents(game.id, bestToken(game.id), game.version - Number(!unbroken), poll);
    const news = await (failures === 1 ? onEveryConnection(send) : send());
    // The tries that lost are hung up, which closes their connections.
    attempt.abort();
    stopped = news.game.interrupted || isRewound(game, news);
    if (stopped) return onRestored();
    const fresh = news.events.filter(({ seq }) => seq > game.version);
    now = news.game;
    // Only a server that is stopping answers early with nothing. The one that follows it will move the deadline.
    unbroken = fresh.length > 0 || performance.now() > due;
    const games = fresh.map((event) => (game = apply(game, event)));
    witness(now, game.events);
    onNews(games);
  }

  async function follow() {
    addEventListener("online", refresh);
    document.addEventListener("visibilitychange", refresh);
    while (!stopped && !hasEnded(game)) {
      attempt = new AbortController();
      try {
        await ask();
        failures = 0;
        answered.abort();
        answered = new AbortController();
        if (!unbroken) await backOff(0);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        unbroken = false;
        if (attempt.signal.aborted) continue;
        if (error.code === "game_interrupted") return onRestored();
        onTrouble(error);
        if (error.code === "not_found" || error.code === "proxy_password") return;
        await backOff(failures++, error.retryAfter, attempt.signal);
      }
    }
  }

  return {
    follow,
    refresh,
    latest: () => game,
    now: () => now,

    /**
     * Waits a little for the news of a write, and gives up a poll that does not bring it.
     * @param {number} version
     */
    async reach(version) {
      if (game.version < version) await pause(ECHO_MS, answered.signal);
      if (game.version >= version) return;
      refresh();
      await pause(GRACE_MS, answered.signal);
    },
  };
}
