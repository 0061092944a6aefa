/** The server makes all the dolls' draws at once. This hands them on at a speed that people can follow. */
/** @import { GameEvent } from "../api/types.js" */
import { pause } from "../lib/time.js";
import { chosenBeat, DWELL } from "../table/pace.js";

/** A screen this many people's draws behind jumps ahead rather than acting them out. */
const MOST_TURNS_BEHIND = 3;
/** The next player's clock runs while dolls are shown, so they get only this share of it. */
const SHARE_OF_A_TURN = 0.25;
/** A generous guess at one draw with its pause, in beats. */
const BEATS_A_DRAW = 1.6;

/** @param {GameEvent} event */
const isAutomatic = (event) => event.type === "drew" && (event.by === "doll" || event.by === "script");

/**
 * @param {number | null} turnSeconds
 * @param {(event: GameEvent, beat: number) => Promise<void>} present a beat of 0 means at once
 * @param {() => void} onIdle
 */
export function createPacer(turnSeconds, present, onIdle) {
  /** @type {GameEvent[]} the first is the one being shown */
  const queue = [];
  let skipping = new AbortController();
  let longestBeat = Infinity;

  function beatNow() {
    const turnsBehind = queue.filter((event) => event.type === "drew" && !isAutomatic(event)).length;
    const hurry = skipping.signal.aborted || document.hidden || turnsBehind > MOST_TURNS_BEHIND;
    return hurry ? 0 : Math.min(chosenBeat(), longestBeat);
  }

  async function drain() {
    while (queue.length > 0) {
      const [event] = queue;
      if (isAutomatic(event)) await pause(DWELL * beatNow(), skipping.signal);
      if (event.type === "finished") await pause(2 * DWELL * beatNow(), skipping.signal);
      await present(event, beatNow());
      queue.shift();
    }
    skipping = new AbortController();
    onIdle();
  }

  return {
    backlog: () => queue.length,
    skip: () => skipping.abort(),
    /** @param {GameEvent[]} events */
    push(events) {
      const idle = queue.length === 0;
      queue.push(...events);
      if (turnSeconds) longestBeat = (turnSeconds * 1000 * SHARE_OF_A_TURN) / (queue.length * BEATS_A_DRAW);
      if (idle) void drain();
    },
  };
}
