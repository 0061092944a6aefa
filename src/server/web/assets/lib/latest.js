/**
 * For answers that may overtake one another. A promise passed through the result settles as it
 * would have, unless a later one has been passed through by then: then it never does.
 */
export function latestOnly() {
  /** @type {Promise<unknown> | undefined} */
  let latest;
  /**
   * @template T
   * @param {Promise<T>} promise
   * @returns {Promise<T>}
   */
  return (promise) => {
    latest = promise;
    return promise.finally(() => latest === promise || new Promise(() => {}));
  };
}
