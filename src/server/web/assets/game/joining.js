/**
 * Asking for a seat, so that no lost reply, reload or second tab can take two. The request's
 * idempotency key is stored before it is sent, and is used until the server has answered.
 */
/** @import { Join } from "../api/types.js" */
import { isProblem, isTransient } from "../api/client.js";
import { joinGame } from "../api/routes.js";
import { randomHex } from "../lib/random.js";
import { keepTokens, requireStorage, tokensFor } from "./tokens.js";

/**
 * @param {string} id
 * @param {Join} join
 */
export function planJoin(id, join) {
  requireStorage();
  const { key, tries } = tokensFor(id).joining ?? { key: randomHex(), tries: [] };
  keepTokens(id, { joining: { key, tries: [join, ...tries] } });
}

/**
 * Sends the planned join. If an earlier try got through under the same key, its seat is the one.
 * @param {string} id
 * @returns {Promise<number>} a version that has the join, or 0 if none was planned
 */
export async function sendJoin(id) {
  const { key, tries } = tokensFor(id).joining ?? { key: "", tries: [] };
  for (const join of tries) {
    const claim = join.name === undefined ? tokensFor(id).claim : null;
    try {
      const { seat, token, game } = await joinGame(id, join, claim?.token, key);
      keepTokens(id, { guest: { seat, token, since: game.version, head: game.head }, joining: undefined });
      return game.version;
    } catch (error) {
      if (isProblem(error, "idempotency_key_reused") && join !== tries.at(-1)) continue;
      if (isProblem(error, "already_started") && join.entropy) {
        // The game began a moment ago: too late for entropy, but not for a seat.
        planJoin(id, { ...join, entropy: undefined });
        return sendJoin(id);
      }
      if (isTransient(error)) throw error;
      if (claim && isProblem(error, "unauthorized")) keepTokens(id, { claim: null });
      // A name is judged before its key is looked up, so its refusal says nothing of the other tries.
      const others = isProblem(error, "invalid_request") ? tries.filter((other) => other !== join) : [];
      keepTokens(id, { joining: others.length > 0 ? { key, tries: others } : undefined });
      throw error;
    }
  }
  return 0;
}
