/**
 * Keeps up with a game to its end, across lost connections. It polls rather than streams, because
 * `EventSource` hides the heartbeats that would tell a dead link from a quiet game.
 */
/** @import { Context } from "./client.js" */
/** @import { Poll } from "./http.js" */
/** @import { Event, EventPage, Game } from "./schema.js" */
import { gamePath } from "./http.js";
import { backOff, Problem } from "./problem.js";
import { hasEnded } from "./series.js";
import { isHidden, onWaking, pause } from "./time.js";

/** With the grace, this notices a dead link within five seconds. */
const WAIT_SECONDS = 3;
const IDLE_WAIT_SECONDS = 25;
/** How late an answer may be. Each failure allows as much again, in case the link is only slow. */
const GRACE_MS = 2000;
const LONGEST_GRACE_MS = 8000;
const CONNECTIONS_TO_A_HOST = 6;
/** The poll and the reply to a write leave the server together, so the one is never long after the other. */
const ECHO_MS = 250;

/** @typedef {Awaited<ReturnType<typeof loadFeed>>} Feed */

/**
 * @typedef {object} FeedListeners
 * @property {() => void} onAnswer
 * @property {(trouble: Problem) => void} onTrouble
 * @property {() => void} onRestored after which the feed stops
 */

/**
 * Whether the server's log has lost events that we hold, as it has once it is restored from a copy.
 * @param {Event} last of ours
 * @param {Required<EventPage>} news
 */
function isRewound({ seq, hash }, { game, events }) {
  const theirs = game.version === seq ? game.head : events.find((event) => event.seq === seq)?.hash;
  return game.version < seq || (theirs !== undefined && theirs !== hash);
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
 * @param {Context} context
 * @param {string} id
 */
export async function loadFeed({ http, tokens, receipts, lang }, id) {
  /** @type {Event[]} */
  let events = [];
  /** @type {Game} */
  let game;
  let attempt = new AbortController();
  let answered = new AbortController();
  const closed = new AbortController();
  let failures = 0;
  /** After a break in the polls, the next does not wait, and checks that the log is still the one we hold. */
  let unbroken = true;
  let isFollowing = false;

  /** @type {(after: number, wait: number, limits?: Poll) => Promise<Required<EventPage>>} */
  const getNews = (after, wait, limits) =>
    http.read(`${gamePath(id)}/events?after=${after}&steps=true&lang=${lang}&wait=${wait}`, tokens.best(id), limits);

  /** @param {Required<EventPage>} news */
  function take(news) {
    if (game && news.game.version < game.version) return;
    events = [...events, ...news.events.filter(({ seq }) => seq > events.length)];
    game = news.game;
    id = game.id;
    receipts.witness(game, events);
  }

  async function catchUp() {
    do take(await getNews(events.length, 0));
    while (events.length < game.version);
  }

  /** Drops the poll or the pause in hand, and asks again at once. */
  const refresh = () => attempt.abort();

  function close() {
    closed.abort();
    refresh();
  }

  /** @returns {Promise<boolean>} whether the server still has the game that we hold */
  async function poll() {
    const wait = unbroken ? (isHidden() ? IDLE_WAIT_SECONDS : WAIT_SECONDS) : 0;
    const timeout = wait * 1000 + Math.min(GRACE_MS * (failures + 1), LONGEST_GRACE_MS);
    const due = performance.now() + wait * 1000 - ECHO_MS;
    const held = events.length;
    const send = () => getNews(held - Number(!unbroken), wait, { timeout, signal: attempt.signal });
    const news = await (failures === 1 ? onEveryConnection(send) : send());
    // The tries that lost are hung up, which closes their connections.
    attempt.abort();
    if (news.game.interrupted || isRewound(events[held - 1], news)) return false;
    take(news);
    // Only a server that is stopping answers early with nothing. The one that follows it will move the deadline.
    unbroken = events.length > held || performance.now() > due;
    return true;
  }

  /** @param {FeedListeners} listeners */
  async function keepPolling({ onAnswer, onTrouble, onRestored }) {
    while (!closed.signal.aborted && (!hasEnded(game) || events.length < game.version)) {
      attempt = new AbortController();
      try {
        if (!(await poll())) return onRestored();
        failures = 0;
        onAnswer();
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

  await catchUp();
  return {
    game: () => game,
    events: () => events,
    refresh,
    close,

    /** @param {FeedListeners} listeners */
    async follow(listeners) {
      isFollowing = true;
      onWaking(refresh, closed.signal);
      try {
        await keepPolling(listeners);
      } finally {
        isFollowing = false;
        close();
      }
    },

    /**
     * Waits a little for the news of a write, and gives up a poll that does not bring it.
     * @param {number} version
     */
    async reach(version) {
      if (!isFollowing) return catchUp().catch(() => {});
      if (events.length < version) await pause(ECHO_MS, answered.signal);
      if (events.length >= version) return;
      refresh();
      await pause(GRACE_MS, answered.signal);
    },
  };
}
