/**
 * Delivers a game's events once each and in order, across lost connections. It polls rather than
 * streams, because `EventSource` hides the heartbeats that would tell a dead link from a quiet game.
 */
/** @import { GameEvent } from "../api/types.js" */
import { Problem } from "../api/client.js";
import { getEvents } from "../api/routes.js";
import { pause } from "../lib/time.js";
import { isEnding } from "./state.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/**
 * @param {string} id
 * @param {GameEvent} last the newest event already known
 * @param {object} listeners
 * @param {(events: GameEvent[]) => void} listeners.onEvents
 * @param {(trouble: Problem | null) => void} listeners.onConnection
 */
export function follow(id, last, { onEvents, onConnection }) {
  let attempt = new AbortController();

  /** Drops the poll or the pause in hand, and asks again at once. */
  const refresh = () => attempt.abort();

  /** @param {GameEvent[]} events from a poll, or from the reply to a write */
  function accept(events) {
    const fresh = events.filter((event) => event.seq > last.seq);
    // After a gap, the poll brings the missing events and these with them.
    if (fresh[0]?.seq !== last.seq + 1) return;
    last = fresh[fresh.length - 1];
    onEvents(fresh);
  }

  async function poll() {
    let failures = 0;
    while (!isEnding(last)) {
      attempt = new AbortController();
      try {
        // The first try after a failure does not wait, so that the good news is prompt.
        accept((await getEvents(id, last.seq, failures === 0, attempt.signal)).events);
        failures = 0;
        onConnection(null);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (attempt.signal.aborted) continue;
        onConnection(error);
        if (error.code === "not_found") return;
        const backOff = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
        await pause(Math.max(backOff, error.retryAfter * 1000), attempt.signal);
      }
    }
  }

  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", refresh);
  void poll();
  return { accept, refresh };
}
