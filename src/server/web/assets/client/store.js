/** Values kept as JSON in a storage. That can be switched off or full, so no call throws. */

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Keeper such as `localStorage` */
/** @typedef {ReturnType<typeof createStore>} Store */

export const STORAGE_PREFIX = "mekuri:";

/** @returns {Keeper} one that lasts as long as the program does */
export function memoryStorage() {
  const texts = new Map();
  return {
    getItem: (key) => texts.get(key) ?? null,
    setItem: (key, text) => void texts.set(key, text),
    removeItem: (key) => void texts.delete(key),
  };
}

/** @param {Keeper} storage */
export function createStore(storage) {
  return {
    /**
     * @param {string} key
     * @returns {any} `null` if nothing is kept
     */
    recall(key) {
      try {
        return JSON.parse(storage.getItem(STORAGE_PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },

    /**
     * @param {string} key
     * @param {unknown} value `null` forgets
     * @returns {boolean} whether the storage did as asked
     */
    remember(key, value) {
      try {
        if (value === null) storage.removeItem(STORAGE_PREFIX + key);
        else storage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
