/** A table as Excel opens it rightly: UTF-8 with a byte-order mark, and text that stays text. */

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** @param {string} word */
const isPartOfValue = (word) =>
  ["", "e", "am", "pm", "年", "月", "日", "時", "分"].includes(word) ||
  (word.length >= 3 && MONTHS.some((month) => month.startsWith(word)));

/**
 * Quotes do not keep a spreadsheet from making a formula, a truth value, a number or a date of a cell.
 * `mekuri standings` has the same test.
 * @param {string} text
 */
function staysText(text) {
  const plain = text.normalize("NFKC").toLowerCase();
  const isValue = /\d/.test(plain) && plain.split(/\P{Alphabetic}/u).every(isPartOfValue);
  return !isValue && !/^[=+\-@#]|^(true|false)$/.test(plain);
}

/** @param {string | number} value */
function cell(value) {
  return typeof value === "number" ? value : `"${staysText(value) ? "" : "'"}${value.replaceAll('"', '""')}"`;
}

/** @param {(string | number)[][]} rows */
export function csv(rows) {
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
