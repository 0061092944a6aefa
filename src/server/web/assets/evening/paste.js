/** Splits what was pasted from a spreadsheet, a chat or an email into rows and cells. */
import { hasLetters, tidyName } from "./names.js";

/**
 * @typedef {object} Row
 * @property {string[]} cells as they were pasted
 * @property {string[]} words each cell without its number, bullet or email address; empty if no letter is left
 * @property {boolean} isNumbered
 * @property {boolean} isSetOff a blank line follows it
 */

/** A spreadsheet quotes a cell that has a line break in it. */
const QUOTED_CELL = /(?<=^|[\t,;])"(?:[^"]|"")*"(?=[\t,;]|$)/gm;
const TAB_CELL = /(?<=^|\t)(?: *"((?:[^"]|"")*)" *(?=\t|$)|[^\t]*)/g;
const COMMA_CELL = /(?<=^|[,，、;；|])(?: *"((?:[^"]|"")*)" *(?=[,，、;；|]|$)|[^,，、;；|]*)/g;
const NUMBER = /^(?:[(（#]?(?:no\.? ?)?\p{Nd}+(?: ?[.．)）:：番] ?| - | |$|(?![年組])(?=[ぁ-ヿ一-鿿]))|[①-⑳㉑-㊿] ?)/iu;
/** The words before a list on one line, as in "Coming tonight: Aki, Ben". */
const LEAD_IN = /^[^\t",，、;；|:：]+[:：](?=[^\t,，、]+[,，、] ?\p{L})/u;
const BULLET = /^(?:[-•・●○–] ?|\* )|。$/g;
const AND = /,? (?:and|&) /g;
const ADDRESS = /[<(（]?(?:mailto:)?[\w.+'-]{1,64}[@＠][\w-]+(?:\.[\w-]+)+[>)）]?/g;
/** What follows each name in the "To" line of an email. */
const AFTER_RECIPIENT = / ?<[^<>\s@]+@[^<>\s]+> ?[,;]?/g;

/**
 * An email's recipients become a line each.
 * @param {string} line
 */
function splitRecipients(line) {
  const names = line.replace(/^(?:to|cc|bcc|宛先) ?[:：]/i, "").split(AFTER_RECIPIENT);
  if (names.length === 1 || line.includes("\t")) return [line];
  return names.filter((name) => name.trim());
}

/** @param {string} line */
function cellsOf(line) {
  const list = line.replace(LEAD_IN, "");
  const matches = line.includes("\t") ? list.matchAll(TAB_CELL) : list.replace(AND, ", ").matchAll(COMMA_CELL);
  return [...matches].map(([plain, quoted]) => tidyName(quoted?.replaceAll('""', '"') ?? plain));
}

/** @param {string} cell */
function wordsOf(cell) {
  const words = tidyName(cell.replace(ADDRESS, "")).replace(NUMBER, "").replace(BULLET, "");
  return hasLetters(words) ? words : "";
}

/**
 * @param {string[]} cells
 * @param {boolean} isSetOff
 * @returns {Row}
 */
function rowOf(cells, isSetOff) {
  return { cells, words: cells.map(wordsOf), isNumbered: NUMBER.test(cells.find(Boolean) ?? ""), isSetOff };
}

/**
 * @param {string} text
 * @returns {Row[]} those that have a letter; a list on one line becomes a column
 */
export function readPaste(text) {
  const unbroken = text.replace(QUOTED_CELL, (cell) => cell.replace(/\s+/g, " "));
  const lines = unbroken.split(/\r\n|[\n\r\u2028\u2029]/).flatMap(splitRecipients);
  const all = lines.map((line, index) => rowOf(cellsOf(line), lines[index + 1]?.trim() === ""));
  const rows = all.filter(({ cells }) => cells.some(hasLetters));
  const isOneList = rows.length === 1 && rows[0].words.filter(Boolean).length > 2;
  return isOneList ? rows[0].cells.filter(hasLetters).map((cell) => rowOf([cell], false)) : rows;
}
