/** What one tab remembers across its pages, until it is closed. Storage can be switched off, so neither call throws. */

/**
 * @param {string} key
 * @returns {any} `null` if nothing is kept
 */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`mekuri:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function rememberInTab(key, value) {
  try {
    sessionStorage.setItem(`mekuri:${key}`, JSON.stringify(value));
  } catch {
    // Only a convenience is lost.
  }
}
