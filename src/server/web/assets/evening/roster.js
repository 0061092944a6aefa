/** Finds the names in a list that was pasted from a spreadsheet or a chat. */
import { hasLetters, likeness, tidyName } from "./names.js";

/** @typedef {{line: string, cells: string[], isNumbered: boolean}} Row A cell that is no name is empty. */

/**
 * @typedef {object} Roster
 * @property {string[]} names
 * @property {string[]} leftOut lines that were taken for headings or totals
 * @property {[layout: string, example: string[]][]} layouts how the lines could be read, if that is not clear
 */

/** A spreadsheet quotes a cell that has a line break in it. */
const QUOTED_CELL = /(?<=^|[\t,;])"(?:[^"]|"")*"(?=[\t,;]|$)/gm;
const TAB_CELL = /(?<=^|\t)(?: *"((?:[^"]|"")*)" *(?=\t|$)|[^\t]*)/g;
const COMMA_CELL = /(?<=^|[,，、;；|])(?: *"((?:[^"]|"")*)" *(?=[,，、;；|]|$)|[^,，、;；|]*)/g;
const NUMBER = /^(?:[(（#]?(?:no\.? ?)?\p{Nd}+(?: ?[.．)）:：番] ?| - | |$|(?![年組])(?=[ぁ-ヿ一-鿿]))|[①-⑳㉑-㊿] ?)/iu;
/** The words before a list on one line, as in "Coming tonight: Aki, Ben". */
const LEAD_IN = /^[^\t",，、;；|:：]+[:：](?=[^\t,，、]+[,，、] ?\p{L})/u;
const BULLET = /^(?:[-•・●○–] ?|\* |and )|。$/g;

const WHOLE_NAME =
  /^(?:(?:full|student|pupil|player)?names?|students?|pupils?|players?|participants?|お?名前|なまえ|(?:児童|生徒|参加者)?氏名|(?:児童|生徒|参加者)名|参加者)$/;
const PART_OF_NAME = /^(?:(?:first|last|given|family|sur|fore)name|姓|名|名字|苗字)$/;
const HEADING = /[:：]$|名簿|一覧|\p{Nd}組$|\broster\b|^(?:class|total|sep=)(?![a-z])|^(?:合計|計)(?!\p{L})/iu;

/** @param {string} cell */
const asLabel = (cell) => likeness(cell).replace(/\(.*|[_:-]/g, "");

/** @param {string} cell */
const isNameLabel = (cell) => WHOLE_NAME.test(asLabel(cell)) || PART_OF_NAME.test(asLabel(cell));

/** @param {Row} row */
const isHeader = ({ cells }) => cells.some(isNameLabel);

/** @param {Row} row */
const entries = ({ cells }) => cells.filter(Boolean);

/**
 * @param {string} line
 * @returns {Row}
 */
function readRow(line) {
  const matches = [...line.replace(LEAD_IN, "").matchAll(line.includes("\t") ? TAB_CELL : COMMA_CELL)];
  const texts = matches.map(([plain, quoted]) => tidyName(quoted?.replaceAll('""', '"') ?? plain));
  const cells = texts.map((text) => text.replace(NUMBER, "").replace(BULLET, ""));
  return {
    line,
    cells: cells.map((cell) => (hasLetters(cell) ? cell : "")),
    isNumbered: NUMBER.test(texts.find(Boolean) ?? ""),
  };
}

/**
 * Where the names begin: after the header, or else at the first number of a numbered list.
 * @param {Row[]} rows
 */
function firstNameRow(rows) {
  const header = rows.findIndex(isHeader);
  if (header >= 0 && header < rows.length / 2) return header + 1;
  return rows.filter((row) => row.isNumbered).length > rows.length / 2 ? rows.findIndex((row) => row.isNumbered) : 0;
}

/**
 * @param {Row} row
 * @param {Row} header
 */
function namesUnder({ cells }, header) {
  if (cells.length === 1) return cells;
  /** @param {RegExp} label */
  const under = (label) => cells.filter((_, column) => label.test(asLabel(header.cells[column] ?? "")));
  const [parts, wholes] = [under(PART_OF_NAME), under(WHOLE_NAME)];
  const isInParts = parts.length > 1 || wholes.length === 0;
  return isInParts ? [parts.join(" ").trim()] : wholes;
}

/**
 * @param {Row} row
 * @param {string} layout `entry`, `line`, or a column's index
 */
function namesIn(row, layout) {
  if (layout === "entry" || row.cells.length === 1) return entries(row);
  return [layout === "line" ? entries(row).join(" ") : (row.cells[Number(layout)] ?? "")];
}

/**
 * "Aki, Ben" may be two people or one, so lines with several entries are not guessed at.
 * @param {Row[]} rows
 * @returns {Roster["layouts"]}
 */
function layoutsOf(rows) {
  const example = rows.find((row) => entries(row).length > 1);
  if (!example || (rows.length === 1 && entries(example).length > 2 && !example.line.includes("\t"))) return [];
  const columns = example.cells.flatMap((cell, column) => (cell ? [String(column)] : []));
  return ["entry", "line", ...columns].map((layout) => [layout, namesIn(example, layout)]);
}

/**
 * @param {string} text
 * @param {string} [chosen] one of the `layouts`, without which a roster that has any gives no names
 * @returns {Roster}
 */
export function readRoster(text, chosen) {
  const unbroken = text.replace(QUOTED_CELL, (cell) => cell.replace(/\s+/g, " "));
  const all = unbroken.split(/[\n\r\u2028\u2029]/).map(readRow);
  const filled = all.filter((row) => entries(row).length > 0);
  const start = firstNameRow(filled);
  const rows = filled.slice(start).filter((row) => !isHeader(row) && !HEADING.test(entries(row)[0]));
  const header = filled.slice(0, start).find((row) => isHeader(row) && row.cells.length > 1);
  const layouts = header ? [] : layoutsOf(rows);
  const layout = layouts.length === 0 ? "entry" : layouts.find(([each]) => each === chosen)?.[0];
  if (!layout) return { names: [], leftOut: [], layouts };

  const found = new Map(rows.map((row) => [row, header ? namesUnder(row, header) : namesIn(row, layout)]));
  return {
    names: [...found.values()].flat().filter(Boolean),
    leftOut: filled.filter((row) => !found.get(row)?.some(Boolean)).map(({ line }) => tidyName(line)),
    layouts,
  };
}
