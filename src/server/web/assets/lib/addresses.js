/** Addresses as people paste them. */

const GAME_ID = /(?<![0-9a-z])[0-9a-z]{20}(?![0-9a-z])/;

/**
 * The id in a link, in a message that holds one, or typed on its own, perhaps in capitals or at full width.
 * @param {string} text
 */
export function gameIdIn(text) {
  const plain = text.normalize("NFKC").toLowerCase();
  return (plain.split(/\/games\/|game=/)[1] ?? plain).match(GAME_ID)?.[0];
}

/**
 * The query of the first link to a replay in some text, without the punctuation that may follow it.
 * @param {string} text
 */
export function replayQueryIn(text) {
  const query = text.match(/\/replay\/?\?([^\s#<>]+)/)?.[1];
  return query && new URLSearchParams(query.replace(/(at=\d+)[^&]*$/, "$1"));
}
