/**
 * Resolves after a delay, or as soon as the signal aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    if (milliseconds <= 0 || signal?.aborted) return resolve();
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/**
 * Calls back when a page comes into view or its network returns, since a request from before may then be dead.
 * @param {() => void} wake
 * @param {AbortSignal} signal ends the listening
 */
export function onWaking(wake, signal) {
  globalThis.addEventListener?.("online", wake, { signal });
  globalThis.document?.addEventListener("visibilitychange", wake, { signal });
}

/** Whether this is a page that nobody is looking at. */
export const isHidden = () => Boolean(globalThis.document?.hidden);
