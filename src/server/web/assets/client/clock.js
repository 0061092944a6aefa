/**
 * The server's clock, which is the one that deadlines follow. Each reply was stamped between the
 * sending and the receiving, so each narrows down how far that clock is from ours.
 */

/** A long poll alone says little about its sending, so no journey is taken to be longer than this. */
const LONGEST_JOURNEY_MS = 250;

export function createClock() {
  let least = -Infinity;
  let most = Infinity;
  return {
    /**
     * @param {Response} fresh not from a cache, whose stamp would be old
     * @param {number} sent by `performance.now()`
     */
    set(fresh, sent) {
      const stamp = Date.parse(fresh.headers.get("Mekuri-Time") ?? "");
      if (Number.isNaN(stamp)) return;
      const [low, high] = [stamp - performance.now(), stamp - sent];
      // Bounds that disagree mean that a clock has jumped, as ours does while a phone sleeps.
      [least, most] = low > most || high < least ? [low, high] : [Math.max(least, low), Math.min(most, high)];
    },
    /** In milliseconds since 1970. Not a number until the server has answered. */
    now: () => performance.now() + least + Math.min((most - least) / 2, LONGEST_JOURNEY_MS),
  };
}
