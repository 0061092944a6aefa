/** From a game's link to its record. This is the only request that the checker ever makes. */
import { MOST_BYTES } from "./core.js";
import { Refusal } from "./words.js";

const GAME_LINK = /(https?:\/\/[^\s?#]+?)(?:(?:\/v1)?\/games\/|\/replay\/?\?(?:\S*&)?game=)([0-9a-z]{20})(?![0-9a-z])/i;
const PATIENCE_MS = 30_000;

/**
 * The game in a link, or in a message that holds one. The server may live under a path, such as `/mekuri/`.
 * Nothing else is taken from the link, since a private one has a token.
 * @param {string} text
 */
export function gameIn(text) {
  const [, server, id] = text.normalize("NFKC").match(GAME_LINK) ?? [];
  if (!id) throw new Refusal("link");
  return { id: id.toLowerCase(), url: `${server}/v1/games/${id.toLowerCase()}/record` };
}

/**
 * A server could send without end, so this stops where the core would refuse.
 * @param {Response} response
 */
async function boundedBody(response) {
  const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let size = 0; reader && size < MOST_BYTES;) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader?.cancel();
  return new Blob(chunks);
}

/** @param {string} url */
export async function fetchRecord(url) {
  let response;
  try {
    response = await fetch(url, { cache: "no-store", credentials: "omit", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await boundedBody(response);
  } catch {
    throw new Refusal("fetch");
  }
  throw new Refusal(response.status === 404 ? "missing" : "fetch", `HTTP ${response.status}`);
}
