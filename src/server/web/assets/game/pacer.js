/**
 * The server makes all the dolls' draws at once. This hands them on at a speed that people can
 * follow, and holds them back while someone reads.
 */
/** @import { Step } from "../api/types.js" */
/** @import { Game } from "./state.js" */
import { pause } from "../client/time.js";
import { chosenBeat, DWELL } from "../table/pace.js";
import { waitsForMe } from "./options.js";
import { hasEnded, lastEvent } from "./state.js";

/** A screen this many people's draws behind jumps ahead rather than acting them out. */
const MOST_TURNS_BEHIND = 3;
/** The next player's clock runs while dolls are shown, so they get only this share of it. */
const SHARE_OF_A_TURN = 0.25;
/** A generous guess at one draw with its pause, in beats. */
const BEATS_A_DRAW = 1.6;

/** @typedef {ReturnType<typeof createPacer>} Pacer */

/** @param {Game} game */
function stepTo(game) {
  const event = lastEvent(game);
  return event.type === "drew" ? event.step : undefined;
}

/** @param {Step | undefined} step */
const isAutomatic = (step) => step?.by === "doll" || step?.by === "script";

/**
 * @param {number | null} turnSeconds
 * @param {object} screen
 * @param {(step: Step) => boolean} screen.made whether a draw was made at this screen
 * @param {(game: Game) => boolean} screen.drawsNext
 * @param {(game: Game, beat: number) => Promise<void>} screen.present a beat of 0 means at once
 * @param {() => void} screen.onChange
 */
export function createPacer(turnSeconds, { made, drawsNext, present, onChange }) {
  /** @type {Game[]} each after one more event; the first is the one being shown */
  const queue = [];
  let skipping = new AbortController();
  let longestBeat = Infinity;
  /** @type {"reading" | "paused" | null} why the card on view is to stay there */
  let hold = null;
  /** @type {Set<Promise<unknown>>} a poem being read aloud, or a card that is open */
  const readings = new Set();
  let wake = () => {};

  /** @param {Game} game */
  function isOwn(game) {
    const step = stepTo(game);
    return step !== undefined && made(step);
  }

  /**
   * Drawing is a way of going on, and an abandoned game has nothing to wait for.
   * @param {Game} game
   */
  const endsHold = (game) => isOwn(game) || game.status === "abandoned";

  /** Whether people at other screens have played on, and can do no more until this one has caught up. */
  function othersWait() {
    const latest = queue[queue.length - 1];
    const havePlayed = queue.map(stepTo).some((step) => step && !isAutomatic(step) && !made(step));
    return havePlayed && (drawsNext(latest) || hasEnded(latest));
  }

  /** @param {Game[]} games still to be shown */
  const mustGoOn = (games) => games.some(endsHold) || (hold !== "paused" && othersWait());

  function beatNow() {
    const turnsBehind = queue.map(stepTo).filter((step) => step && !isAutomatic(step)).length;
    const hurry = skipping.signal.aborted || document.hidden || turnsBehind > MOST_TURNS_BEHIND;
    return hurry ? 0 : Math.min(chosenBeat(), longestBeat);
  }

  function release() {
    hold = null;
    readings.clear();
  }

  function goOn() {
    release();
    wake();
    onChange();
  }

  /**
   * Leaves the last card on view for its time, which is none once someone has asked to go on.
   * @param {Game} next
   */
  async function dwell(next) {
    const beats = next.status === "finished" ? 2 * DWELL : isAutomatic(stepTo(next)) ? DWELL : 0;
    if (!hold) await pause(beats * beatNow(), skipping.signal);
    if (mustGoOn(queue)) release();
    while (hold || readings.size > 0) await new Promise((resolve) => (wake = () => resolve(null)));
  }

  async function drain() {
    while (queue.length > 0) {
      const [next] = queue;
      if (stepTo(next) || next.status === "finished") await dwell(next);
      if (isOwn(next) && !turnSeconds && waitsForMe()) hold = "reading";
      await present(next, beatNow());
      queue.shift();
      onChange();
    }
    skipping = new AbortController();
  }

  return {
    backlog: () => queue.length,
    hold: () => hold,
    isReading: () => readings.size > 0,
    goOn,
    /** @param {Promise<unknown>} reading which the next card waits for, unless a clock runs */
    async waitFor(reading) {
      if (!turnSeconds) readings.add(reading);
      await reading;
      readings.delete(reading);
      wake();
      onChange();
    },
    pause() {
      hold = "paused";
      onChange();
    },
    skip() {
      skipping.abort();
      goOn();
    },
    /** @param {Game[]} games */
    push(games) {
      if (games.length === 0) return;
      const idle = queue.length === 0;
      queue.push(...games);
      if (turnSeconds) longestBeat = (turnSeconds * 1000 * SHARE_OF_A_TURN) / (queue.length * BEATS_A_DRAW);
      if (idle) void drain();
      else if (mustGoOn(games)) goOn();
    },
  };
}
