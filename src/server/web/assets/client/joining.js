/**
 * Asking for a seat, so that no lost reply, reload or second tab can take two. The request's
 * idempotency key is stored before it is sent, and is used until the server has answered.
 */
/** @import { Context } from "./client.js" */
/** @import { Game, JoinRequest, Seated } from "./schema.js" */
import { isProblem, isTransient } from "./problem.js";
import { randomHex } from "./random.js";

/**
 * Chance of our own for a sealed deal, so that the server cannot have picked it.
 * @param {Game} game
 */
export const entropyFor = ({ status, commitment }) => (status === "waiting" && commitment ? randomHex() : undefined);

/**
 * @param {Context} context
 * @param {string} id
 * @param {JoinRequest} join with no name, it claims a reserved seat
 */
export function planJoin({ tokens }, id, join) {
  tokens.requireStorage();
  const { key, tries } = tokens.of(id).joining ?? { key: randomHex(), tries: [] };
  tokens.keep(id, { joining: { key, tries: [join, ...tries] } });
}

/**
 * Sends the planned join. If an earlier try got through under the same key, its seat is the one.
 * @param {Context} context
 * @param {string} id
 * @returns {Promise<number>} a version that has the join, or 0 if none was planned
 */
export async function sendJoin(context, id) {
  const { http, tokens, writePath } = context;
  const { key, tries } = tokens.of(id).joining ?? { key: "", tries: [] };
  for (const join of tries) {
    const claim = join.name === undefined ? tokens.of(id).claim : null;
    try {
      /** @type {Seated} */
      const { seat, token, game } = await http.write(writePath(id, "join"), join, claim?.token, key);
      tokens.keep(id, { guest: { seat, token, since: game.version, head: game.head }, joining: undefined });
      return game.version;
    } catch (error) {
      if (isProblem(error, "idempotency_key_reused") && join !== tries.at(-1)) continue;
      if (isProblem(error, "already_started") && join.entropy) {
        // The game began a moment ago: too late for entropy, but not for a seat.
        planJoin(context, id, { ...join, entropy: undefined });
        return sendJoin(context, id);
      }
      if (isTransient(error)) throw error;
      // A name is judged before its key is looked up, so its refusal says nothing of the other tries.
      const others = isProblem(error, "invalid_request") ? tries.filter((other) => other !== join) : [];
      tokens.keep(id, { joining: others.length > 0 ? { key, tries: others } : undefined });
      throw error;
    }
  }
  return 0;
}
