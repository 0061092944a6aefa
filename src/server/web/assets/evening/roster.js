/** A first guess at which rows and columns of a paste are names. The organiser sees it, and can change all of it. */
/** @import { Row } from "./paste.js" */
import { likeness } from "./names.js";

/**
 * @typedef {object} Layout
 * @property {number[]} columns those that hold names
 * @property {boolean} isApart each of them is a person, and not a part of one name
 */

/**
 * @typedef {object} Entry Someone who may play.
 * @property {Row} row
 * @property {string} name
 * @property {boolean} isTicked
 */

const WHOLE_NAME =
  /^(?:(?:full|student|pupil|player)?names?|お?名前|なまえ|(?:児童|生徒|参加者)?氏名|(?:児童|生徒|参加者)名)$/;
const PART_OF_NAME = /^(?:(?:first|last|given|family|sur|fore)(?:name)?|姓|名|名字|苗字)$/;
/** Such a column has the names only if no other does. */
const PERSON = /^(?:students?|pupils?|players?|participants?|参加者)$/;
const READING = /[かが]な|よみ|kana/;
const HEADING = /[:：]$|^[【[<＜〈《■◆].*[】\]>＞〉》■◆]$|名簿|一覧|\p{Nd}組$|\broster\b/iu;
const SUMMARY = /^(?:class|total|points possible|sep=)(?![a-z])|^(?:合計|計)(?!\p{L})/iu;
const DIGIT = /\p{Nd}/u;

/** @param {string} cell */
const asLabel = (cell) => likeness(cell).replace(/\(.*|[_:-]/g, "");

/** @param {string} cell */
const isLabel = (cell) => [WHOLE_NAME, PART_OF_NAME, PERSON].some((label) => label.test(asLabel(cell)));

/** @param {Row} row */
const countWords = ({ words }) => words.filter(Boolean).length;

/** @param {Row} row */
const isLone = ({ cells }) => cells.filter(Boolean).length === 1;

/** @type {(rows: Row[], test: (row: Row) => boolean) => boolean} */
const most = (rows, test) => rows.filter(test).length > rows.length / 2;

/** @param {Row[]} rows */
export const columnsOf = (rows) => [...Array(Math.max(0, ...rows.map(({ cells }) => cells.length))).keys()];

/**
 * Whether a row's label is only a value, such as the role "Student", that the next row has too.
 * @param {Row[]} rows
 * @param {number} index
 */
function repeatsBelow(rows, index) {
  const column = rows[index].words.findIndex(isLabel);
  return rows[index].words[column] === rows[index + 1]?.words[column];
}

/**
 * A header names a column of names, or has a word above a column of numbers.
 * @param {Row[]} rows
 * @returns {number} -1 if there is none
 */
function findHeader(rows) {
  const labelled = rows.findIndex(({ words }) => words.some(isLabel));
  if (labelled >= 0 && labelled <= rows.length / 2 && !repeatsBelow(rows, labelled)) return labelled;
  const first = rows.findIndex((row) => !isLone(row));
  const below = rows.slice(first + 1);
  if (first < 0 || below.length === 0 || rows[first].cells.some((cell) => DIGIT.test(cell))) return -1;
  const hasNumbers = (/** @type {number} */ column) => below.every(({ cells }) => DIGIT.test(cells[column] ?? ""));
  return rows[first].words.some((word, column) => word && hasNumbers(column)) ? first : -1;
}

/**
 * How many rows come before the names, in a list with no header.
 * @param {Row[]} rows
 */
function countTitles(rows) {
  if (most(rows, (row) => row.isNumbered)) return rows.findIndex((row) => row.isNumbered);
  if (rows.length < 3 || !isLone(rows[0])) return 0;
  const [first, ...others] = rows;
  const isAboveTable = !others.some(isLone);
  const lengthOf = (/** @type {Row} */ row) => row.words.join("").length;
  const isLongest = others.every((row) => lengthOf(row) < lengthOf(first));
  const isAboveGap = isLongest && first.isSetOff && !others[0].isSetOff;
  const hasDigit = (/** @type {Row} */ row) => DIGIT.test(row.words.join(""));
  const isDated = lengthOf(first) > 8 && hasDigit(first) && !others.some(hasDigit);
  return Number(isAboveTable || isAboveGap || isDated);
}

/**
 * @param {Row} header
 * @param {Row[]} body
 * @returns {Layout | undefined}
 */
function layoutByLabels({ words }, body) {
  const labelled = (/** @type {RegExp} */ label) =>
    [...words.keys()].filter((column) => label.test(asLabel(words[column])) && !READING.test(likeness(words[column])));
  const parts = labelled(PART_OF_NAME).filter((column) => words.indexOf(words[column]) === column);
  const wholes = labelled(WHOLE_NAME);
  const [whole] = wholes;
  if (parts.length > 1) return { columns: parts, isApart: false };
  if (whole === undefined) {
    const columns = parts.length > 0 ? parts : labelled(PERSON).slice(0, 1);
    return columns.length > 0 ? { columns, isApart: false } : undefined;
  }
  // Beside "Surname", "Name" is the other half, unless it already holds the surname.
  const isHalf = parts.length > 0 && !most(body, (row) => row.words[whole]?.includes(row.words[parts[0]]));
  if (isHalf) return { columns: [whole, parts[0]].sort((a, b) => a - b), isApart: false };
  const sideBySide = wholes.filter((column) => words[column] === words[whole]);
  return { columns: sideBySide, isApart: sideBySide.length > 1 };
}

/**
 * @param {Row[]} body
 * @param {boolean} isChat it may have several people on a line
 * @returns {Layout}
 */
function layoutByContents(body, isChat) {
  const wordsIn = (/** @type {number} */ column) => body.map(({ words }) => words[column]).filter(Boolean);
  const filled = columnsOf(body).filter((column) => wordsIn(column).length > 0);
  const likely = filled.filter((column) => {
    const names = wordsIn(column).filter((word) => !DIGIT.test(word));
    return new Set(names).size > wordsIn(column).length / 2;
  });
  if (likely.length < 2) return { columns: (likely.length > 0 ? likely : filled).slice(0, 1), isApart: false };
  const isPairs = body.length > 1 && most(body, (row) => countWords(row) === 2);
  if (isChat && (likely.length > 2 || !isPairs)) return { columns: likely, isApart: true };
  const isWhole = wordsIn(likely[0]).every((word) => word.includes(" "));
  return { columns: likely.slice(0, isWhole ? 1 : 2), isApart: false };
}

/**
 * @param {Row[]} rows
 * @param {boolean} hasTabs as what is copied from a spreadsheet has
 * @returns {{layout: Layout, start: number}} `start` is the row at which the names begin
 */
export function guessLayout(rows, hasTabs) {
  const header = findHeader(rows);
  const start = header >= 0 ? header + 1 : countTitles(rows);
  const body = rows.slice(start);
  const isChat = !hasTabs && header < 0 && !most(body, (row) => row.isNumbered);
  const byLabels = header >= 0 && rows[header].cells.length > 1 && layoutByLabels(rows[header], body);
  return { layout: byLabels || layoutByContents(body, isChat), start };
}

/**
 * @param {Row} row
 * @param {Layout} layout
 * @returns {string[]} at least one, which may be empty
 */
function namesIn({ words }, { columns, isApart }) {
  // A name that was typed under a pasted table has no columns.
  if (words.length === 1) return words;
  const names = columns.map((column) => words[column]).filter(Boolean);
  return isApart && names.length > 0 ? names : [names.join(" ")];
}

/**
 * @param {Row[]} rows
 * @param {Layout} layout
 * @param {number} start
 * @returns {Entry[]}
 */
export function entriesOf(rows, layout, start) {
  const titles = rows.slice(0, start).map(({ cells }) => String(cells));
  return rows.flatMap((row) => {
    const isTitle = titles.includes(String(row.cells));
    return namesIn(row, layout).map((name) => {
      const isName = name !== "" && !HEADING.test(name) && !SUMMARY.test(name);
      return { row, name, isTicked: isName && !isTitle };
    });
  });
}
