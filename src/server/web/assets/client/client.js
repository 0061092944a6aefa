/** Joins the parts of the client to one server and one storage. */
/** @import { Http } from "./http.js" */
/** @import { Receipts } from "./receipts.js" */
/** @import { Game, Lang, NewGame } from "./schema.js" */
/** @import { Keeper } from "./store.js" */
/** @import { Tokens } from "./tokens.js" */
import { gatherEvidence, keptEvidence } from "./evidence.js";
import { createHttp, gamePath } from "./http.js";
import { entropyFor, planJoin } from "./joining.js";
import { createReceipts } from "./receipts.js";
import { openRoom } from "./room.js";
import { createSeries } from "./series.js";
import { createStore, memoryStorage } from "./store.js";
import { createTokens } from "./tokens.js";

/**
 * @typedef {object} Context
 * @property {Http} http
 * @property {Tokens} tokens
 * @property {Receipts} receipts
 * @property {Lang} lang
 * @property {(id: string, action: string) => string} writePath
 */

/**
 * @param {object} options
 * @param {string} options.server its address, such as `https://mekuri.example.org`
 * @param {Keeper} [options.storage] for tokens and receipts. Without one, they last as long as the client does.
 * @param {Lang} [options.lang] of the sentence for each draw, and of a refusal
 * @param {string[]} [options.carried] members of your own in `tokens` that pass to a rematch with the host's token
 */
export function createClient({ server, storage = memoryStorage(), lang = "en", carried = [] }) {
  // A page may give a path on its own origin.
  if (typeof server !== "string" || !/^(https?:\/\/|\/|$)/i.test(server))
    throw new TypeError("createClient needs `server`, an address that begins with http:// or https://");
  const http = createHttp(server.replace(/\/+$/, ""));
  const store = createStore(storage);
  const tokens = createTokens(store);
  const receipts = createReceipts(store);
  const inLanguage = lang === "en" ? "" : `?lang=${lang}`;
  /** @type {Context} */
  const context = { http, tokens, receipts, lang, writePath: (id, action) => `${gamePath(id)}/${action}${inLanguage}` };
  const series = createSeries(context, carried);

  return {
    ...http,
    ...series,
    tokens,
    receipts,

    /**
     * Makes a game, and keeps the host's token.
     * @param {NewGame} settings
     * @param {string | null} [createToken] if the server's operator requires one
     * @returns {Promise<Game>}
     */
    async create(settings, createToken) {
      tokens.requireStorage();
      const { game, token } = await http.write("/games", settings, createToken);
      tokens.keep(game.id, { host: token });
      return game;
    },

    /**
     * Reads a game, and finds out who this person is in it.
     * @param {string} id
     */
    watch: (id) => openRoom(context, series, id),

    /**
     * Has the next room that follows this game take the seat that is reserved there, also in another page.
     * @param {Game} game
     */
    planClaim: (game) => planJoin(context, game.id, { entropy: entropyFor(game) }),

    /**
     * The game's record as a file for a checker, with this client's receipts and any other history that it saw.
     * @param {string} id
     */
    evidence: (id) => gatherEvidence(context, id),

    /**
     * A file of what this client saw of a game that the server no longer has, if it saw any of it.
     * @param {string} id
     */
    keptEvidence: (id) => keptEvidence(context, id),
  };
}
