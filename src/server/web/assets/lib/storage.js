/** What this browser remembers. Storage can be switched off or full, so no call throws. */
import { createStore, STORAGE_PREFIX } from "../client/store.js";

/** Even to name `localStorage` throws where it is switched off, so each call names it anew. */
export const storage = {
  /** @param {string} key */
  getItem: (key) => localStorage.getItem(key),
  /** @type {(key: string, text: string) => void} */
  setItem: (key, text) => localStorage.setItem(key, text),
  /** @param {string} key */
  removeItem: (key) => localStorage.removeItem(key),
};

export const { recall, remember } = createStore(storage);

/**
 * What follows a prefix in every key that has it.
 * @param {string} prefix
 */
export function keysUnder(prefix) {
  try {
    const start = STORAGE_PREFIX + prefix;
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}
