/** Games that follow one another at one table, and this person's part in them, as the server has it. */
/** @import { Context } from "./client.js" */
/** @import { Game, Part } from "./schema.js" */
import { gamePath } from "./http.js";
import { persist, unless } from "./problem.js";
import { isHidden, onWaking, pause } from "./time.js";

const LONGEST_WALK = 256;
const WAIT_SECONDS = 25;
const POLL_TIMEOUT_MS = 30_000;
const LOOK_AGAIN_MS = 2000;

/**
 * Whether no more can be played.
 * @param {{status: string, interrupted?: boolean}} game
 */
export const hasEnded = ({ status, interrupted }) => Boolean(interrupted) || !["waiting", "playing"].includes(status);

/**
 * @param {Context} context
 * @param {string[]} carried the application's own members that pass from game to game with the host's token
 */
export function createSeries({ http, tokens, writePath }, carried) {
  /** @type {(id: string) => Promise<Game>} */
  const getGame = (id) => http.read(gamePath(id), tokens.best(id));

  /** @param {string} id of a game that may have been erased */
  const findGame = (id) => unless("not_found", getGame(id));

  /**
   * What the server says of a token. One that it does not know is a stranger's, who has no `reason`.
   * @param {string} id
   * @param {string} [token]
   * @returns {Promise<Part>}
   */
  async function partOf(id, token) {
    const known = token && (await unless("unauthorized", http.read(`${gamePath(id)}/me`, token)));
    return known || { game: await getGame(id), role: "none", seat: null, reason: null, token: null, tag: "" };
  }

  /**
   * The nearest game, going back from this one, of which a token is kept.
   * @param {string} id
   */
  async function lastHeld(id) {
    /** @type {string | null | undefined} */
    let earlier = id;
    for (let count = 0; earlier && count < LONGEST_WALK; count++) {
      if (tokens.best(earlier)) return earlier;
      earlier = (await findGame(earlier))?.rematch_of;
    }
    return id;
  }

  /**
   * @param {string} id
   * @param {string} token
   * @param {string} from the earlier game whose host this is too
   */
  function keepHost(id, token, from) {
    const members = Object.entries(tokens.of(from)).filter(([name]) => carried.includes(name));
    tokens.keep(id, { ...Object.fromEntries(members), host: token });
  }

  /**
   * @param {Part} part
   * @param {string} from the game whose token led to it
   */
  function keepPart({ game, role, seat, token }, from) {
    const { id, version, head } = game;
    if (token === null || token === tokens.best(id)) return;
    if (role === "host") keepHost(id, token, from);
    if (role === "reserved") tokens.keep(id, { claim: { token } });
    if (role === "guest" && seat !== null) tokens.keep(id, { guest: { seat, token, since: version, head } });
  }

  /**
   * Goes on to where one request could not: through a very long series, or a listed one, which anyone may follow.
   * @param {Part} part
   */
  async function newest(part) {
    while (part.game.rematch) {
      const next = await unless("not_found", partOf(part.game.rematch, part.token ?? undefined));
      if (!next) break;
      part = part.token ? next : { ...part, game: next.game };
    }
    return part;
  }

  /**
   * This person's part in the newest game of the series that they may know of. Their token for it is kept.
   * @param {string} id of any game of the series
   */
  async function me(id) {
    const held = await lastHeld(id);
    let part = await newest(await partOf(id, tokens.best(held)));
    // They may have lost their seat, and then sat down again.
    const later = part.role === "none" && part.game.id !== held && tokens.best(part.game.id);
    if (later) part = await newest(await partOf(part.game.id, later));
    keepPart(part, held);
    return part;
  }

  /**
   * Waits until a part may have changed.
   * @param {Part} part
   * @param {AbortSignal} [stop]
   */
  async function waitForChange({ game, token, tag }, stop) {
    const waiting = new AbortController();
    const { signal } = waiting;
    const wake = () => waiting.abort();
    stop?.addEventListener("abort", wake, { signal });
    onWaking(wake, signal);
    const poll = { timeout: POLL_TIMEOUT_MS, signal };
    const path = gamePath(game.id);
    const rest = () => pause(isHidden() ? POLL_TIMEOUT_MS : LOOK_AGAIN_MS, signal);
    if (token)
      await http.read(`${path}/me?wait=${WAIT_SECONDS}&tag=${encodeURIComponent(tag)}`, token, poll).catch(rest);
    else if (hasEnded(game) && !game.rematch)
      await http.read(`${path}/rematch?wait=${WAIT_SECONDS}`, undefined, poll).catch(rest);
    else await rest();
    wake();
  }

  /**
   * Gives this person's part at once, and again whenever it may have changed. It ends when they can learn no more.
   * @param {string} id of any game of the series
   * @param {AbortSignal} [stop]
   * @returns {AsyncGenerator<Part, void>}
   */
  async function* series(id, stop) {
    while (!stop?.aborted) {
      const asking = unless(
        "not_found",
        persist(() => me(id), undefined, stop),
      );
      const part = await asking.catch((error) => (stop?.aborted ? undefined : Promise.reject(error)));
      if (!part || stop?.aborted) return;
      yield part;
      if (part.role === "none" && hasEnded(part.game) && !part.game.listed) return;
      if (!stop?.aborted) await waitForChange(part, stop);
    }
  }

  /**
   * Makes the next game, or finds it if it has been made, and keeps the host's token.
   * @param {string} id of an ended game that this client hosts
   * @returns {Promise<Game>}
   */
  async function rematch(id) {
    tokens.requireStorage();
    const { game, token } = await http.write(writePath(id, "rematch"), {}, tokens.best(id));
    keepHost(game.id, token, id);
    return game;
  }

  return { findGame, partOf, me, series, rematch };
}
