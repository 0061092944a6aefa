/** When two names would be taken for one person. */

const LONGEST_NAME = 64;

/**
 * Equal for names that the server's standings count as one, and for those that differ only in accents or in the kind
 * of kana.
 * @param {string} name
 */
export function likeness(name) {
  const plain = name.normalize("NFKD").toUpperCase().toLowerCase();
  return plain
    .replace(/[\u0300-\u036f]|[\p{White_Space}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/ς/g, "σ")
    .replace(/[ァ-ヶ]/g, (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60));
}

/**
 * As the server will keep it, without the invisible marks that copying brings along.
 * @param {string} text
 */
export function tidyName(text) {
  const visible = text.replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, "");
  return visible
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** @param {string} text */
export const hasLetters = (text) => /[\p{L}\p{Extended_Pictographic}]/u.test(likeness(text));

/** @param {string} name */
export const isUsable = (name) => hasLetters(name) && [...name].length <= LONGEST_NAME;
