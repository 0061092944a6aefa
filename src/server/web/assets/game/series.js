/** Games that follow one another at one table, and this browser's part in them, as the server has it. */
/** @import { GameNow } from "../api/types.js" */
import { isProblem, persist } from "../api/client.js";
import { getGame, getRematch, isHonoured, rematchGame } from "../api/routes.js";
import { randomHex } from "../lib/random.js";
import { pause } from "../lib/time.js";
import { planJoin } from "./joining.js";
import { hasEnded } from "./state.js";
import { bestToken, keepTokens, requireStorage, tokensFor } from "./tokens.js";

/** @typedef {"host" | "seated" | "reserved" | undefined} Part */

const LONGEST_SERIES = 100;
const REMATCH_POLL = { wait: 25, timeout: 30_000 };
/** Releasing a seat makes no event, so no long poll would tell of it. */
const LOOK_AGAIN_MS = 2000;

/** @param {GameNow} game */
export const idBefore = ({ id, rematch_of }) => rematch_of ?? tokensFor(id).follows;

/** @param {GameNow} game */
const idAfter = ({ id, rematch }) => rematch ?? tokensFor(id).followedBy;

/**
 * @param {string} id
 * @returns {Promise<GameNow | undefined>} nothing if it has been erased
 */
export function findGame(id) {
  return getGame(id, bestToken(id)).catch((error) =>
    isProblem(error, "not_found") ? undefined : Promise.reject(error),
  );
}

/**
 * The games before this one, newest first. The last may have been erased, and is then known only by its id.
 * @param {GameNow} latest
 */
export async function* gamesBefore(latest) {
  let id = idBefore(latest);
  for (let count = 1; id && count < LONGEST_SERIES; count++) {
    const game = await findGame(id);
    yield { id, game };
    id = game && idBefore(game);
  }
}

/**
 * @param {string} id of a game that this browser hosted
 * @returns {Promise<GameNow>} its rematch, which is made if there is none
 */
export async function hostRematch(id) {
  requireStorage();
  const { host, table } = tokensFor(id);
  const { game, token } = await rematchGame(id, host);
  keepTokens(game.id, { host: token, table });
  return game;
}

/**
 * Carries this browser's part over from the last game of the series that it had one in.
 * @param {GameNow} game
 */
export async function inherit(game) {
  const own = tokensFor(game.id);
  if (!game.rematch_of || own.guest || own.claim !== undefined) return;
  for await (const { id, game: earlier } of gamesBefore(game)) {
    const { host, guest } = tokensFor(id);
    if (host && !own.host && earlier?.rematch === game.id) await hostRematch(id);
    // A guest whose seat was freed has no claim, though the seat may be reserved for whoever came after them.
    if (guest && !earlier?.interrupted && (!earlier || (await isHonoured(id, guest.token)))) {
      const { seat, token } = guest;
      const name = (earlier?.seats[seat] ?? game.reserved.find((held) => held.seat === seat))?.name;
      if (name) keepTokens(game.id, { claim: { seat, name, token } });
    }
    if (host || guest) return;
  }
}

/**
 * This browser's claim, if the seat is still held in its name, or was taken up on another device.
 * @param {GameNow} game
 */
export function reservationIn({ id, reserved, seats }) {
  const { claim, guest } = tokensFor(id);
  if (!claim) return undefined;
  const isHeld = reserved.some(({ seat, name }) => seat === claim.seat && name === claim.name);
  const { role, name } = seats[claim.seat];
  return isHeld || (!guest && role === "guest" && name === claim.name) ? claim : undefined;
}

/**
 * @param {GameNow} game
 * @returns {Promise<Part>}
 */
export async function partIn(game) {
  const { host, guest } = tokensFor(game.id);
  if (host) return "host";
  // A guest's token may have been cancelled after the backup, so the server no longer takes it for anything.
  if (game.interrupted) return undefined;
  if (reservationIn(game)) return "reserved";
  // Only an ended game's seat is promised to anyone, so only there is it worth a request.
  return guest && (!hasEnded(game) || (await isHonoured(game.id, guest.token))) ? "seated" : undefined;
}

/**
 * The latest game of the series that this browser may know of.
 * @param {GameNow} game
 */
export async function currentGame(game) {
  for (let id = idAfter(game); id && (game.listed || (await partIn(game))); id = idAfter(game)) {
    const token = bestToken(id);
    const next = await findGame(id);
    if (!next) break;
    await inherit(next);
    game = (bestToken(id) !== token && (await findGame(id))) || next;
  }
  return game;
}

/**
 * Waits until something may have happened to a series' latest game, or the page has come back into view.
 * @param {GameNow} game
 * @param {AbortSignal} stop
 */
async function waitForChange(game, stop) {
  const waiting = new AbortController();
  const { signal } = waiting;
  const wake = () => waiting.abort();
  stop.addEventListener("abort", wake, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  const rest = () => pause(document.hidden ? REMATCH_POLL.timeout : LOOK_AGAIN_MS, signal);
  if (hasEnded(game) && !game.rematch)
    await getRematch(game.id, bestToken(game.id), { ...REMATCH_POLL, signal }).catch(rest);
  else await rest();
  wake();
}

/**
 * Keeps telling how a series stands, for as long as this browser may know.
 * @param {GameNow} ended
 * @param {(current: GameNow, part: Part) => void} onNews
 * @param {AbortSignal} stop
 */
export async function followSeries(ended, onNews, stop) {
  let game = ended;
  while (!stop.aborted) {
    game = await persist(() => currentGame(game));
    const part = await persist(() => partIn(game));
    onNews(game, part);
    if (hasEnded(game) && !part && !game.listed) return;
    await waitForChange(game, stop);
    const fresh = await persist(async () => (await findGame(game.id)) ?? findGame(ended.id));
    if (!fresh) return;
    game = fresh;
  }
}

/**
 * Has the game's page take the seat that is held for this browser, as it sends any join that has had no answer.
 * @param {GameNow} game
 */
export function planClaim(game) {
  if (reservationIn(game)) planJoin(game.id, { entropy: game.status === "waiting" ? randomHex() : undefined });
}
