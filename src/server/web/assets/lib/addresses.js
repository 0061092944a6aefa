/** The server's addresses, and addresses as people paste them. */

/** What a proxy puts before every path, such as `/mekuri`. It is empty for a server at the root. */
const PREFIX = new URL("../..", import.meta.url).pathname.slice(0, -1);

/**
 * Every link and request goes through this, so that the page works under any prefix.
 * @param {string} path as the server knows it
 */
export const served = (path) => PREFIX + path;

/** The path of this page, as the server knows it. */
export const currentPath = () => location.pathname.slice(PREFIX.length) || "/";

/**
 * The query of the first link to a replay in some text, without the punctuation that may follow it.
 * @param {string} text
 */
export function replayQueryIn(text) {
  const query = text.match(/\/replay\/?\?([^\s#<>]+)/)?.[1];
  return query && new URLSearchParams(query.replace(/(at=\d+)[^&]*$/, "$1"));
}
