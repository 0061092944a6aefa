/** The tokens of each game. The storage has the only copy, so all of a browser's tabs agree. */
/** @import { JoinRequest } from "./schema.js" */
/** @import { Store } from "./store.js" */
import { Problem } from "./problem.js";

/**
 * @typedef {object} GuestToken It is never erased: the log says whether it still holds.
 * @property {number} seat
 * @property {string} token
 * @property {number} since a version at which it held the seat
 * @property {string} [head] the hash of that version; the first release did not keep it
 */

/**
 * @typedef {object} Kept An application may keep members of its own beside these.
 * @property {string} [host]
 * @property {GuestToken} [guest]
 * @property {{token: string} | null} [claim] an earlier game's token, for which a seat was reserved in this one
 * @property {{key: string, tries: JoinRequest[]}} [joining] requests for a seat that have had no answer, newest first
 */

/** @typedef {ReturnType<typeof createTokens>} Tokens */

/** @param {Store} store */
export function createTokens({ recall, remember }) {
  /** @type {(id: string) => Kept} */
  const of = (id) => recall(`game:${id}`) ?? {};
  return {
    of,

    /**
     * @param {string} id
     * @param {Kept} changes a member that is `undefined` is forgotten, and one that is absent stays
     */
    keep(id, changes) {
      remember(`game:${id}`, { ...of(id), ...changes });
    },

    /**
     * The token to read a game with.
     * @param {string} id
     */
    best(id) {
      const { host, guest, claim } = of(id);
      return host ?? guest?.token ?? claim?.token;
    },

    /** Refuses to begin what would end in a token with nowhere to go. */
    requireStorage() {
      if (!remember("probe", true))
        throw new Problem("no_storage", "the storage keeps nothing, so a token would be lost");
    },
  };
}
