/** Few enough to read aloud, and too many for anyone to find another key that begins with them. */
export const SHORT_KEY_DIGITS = 20;

/**
 * The start of a public key, in groups of four.
 * @param {string} key
 */
export const shortKey = (key) => key.slice(0, SHORT_KEY_DIGITS).replace(/.{4}(?!$)/g, "$& ");
