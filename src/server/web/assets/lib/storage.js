/** What this browser remembers. Storage can be switched off or full, so neither call throws. */

const PREFIX = "mekuri:";

/**
 * @param {string} key
 * @returns {any} `null` if nothing is kept
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets
 * @returns {boolean} whether the browser did as asked
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * What follows a prefix in every key that has it.
 * @param {string} prefix
 */
export function keysUnder(prefix) {
  try {
    const start = PREFIX + prefix;
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}
