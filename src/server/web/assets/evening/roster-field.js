/** A box to paste names into. It shows the paste as a table, in which the organiser says what is a name. */
/** @import { Entry, Layout } from "./roster.js" */
import { Problem } from "../api/client.js";
import { t } from "../i18n/language.js";
import { field } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { isUsable, likeness, tidyName } from "./names.js";
import { readPaste } from "./paste.js";
import { columnsOf, entriesOf, guessLayout } from "./roster.js";
import { LIMITS } from "./saved.js";
import { tickBox } from "./forms.js";

/**
 * @typedef {object} RosterDraft All that the organiser has put in.
 * @property {string} text
 * @property {Layout & {under: string}} [layout] holds while the paste's first row is `under`
 * @property {Record<string, Partial<Entry>>} edits by what the row holds, so that they outlast a change to other rows
 */

const MOST_CHARACTERS = 100_000;
/** Twice the people that an evening may have, since some rows will be unticked. */
const MOST_ROWS = 2 * LIMITS.people;

/**
 * @param {string} label
 * @param {() => string[]} taken the names of those who are in the evening already
 * @param {() => void} onChange
 * @param {RosterDraft} [draft] which is kept up to date
 */
export function createRosterField(label, taken, onChange, draft = { text: "", edits: {} }) {
  const text = h("textarea", { rows: taken().length > 0 ? 2 : 6, spellcheck: "false" }, draft.text);
  const count = h("p", { class: "roster-count", role: "status" });
  const doubt = h("p", { class: "note", hidden: true }, t("roster.alike"));
  const preview = h("div", { class: "stack" });
  const body = h("tbody");
  /** @type {ReturnType<typeof createLine>[]} */
  let lines = [];
  let isTooLong = false;

  const ticked = () => lines.filter(({ box }) => box.checked);
  const names = () => ticked().map(({ input }) => tidyName(input.value));

  /** Marks the names that cannot play as they are, and gives their fields. */
  function markDoubts() {
    const all = [...taken(), ...names()].map(likeness);
    for (const { box, input } of lines) {
      const name = tidyName(input.value);
      const isAlike = all.indexOf(likeness(name)) !== all.lastIndexOf(likeness(name));
      input.setAttribute("aria-invalid", String(box.checked && (isAlike || !isUsable(name))));
    }
    return lines.map(({ input }) => input).filter((input) => input.getAttribute("aria-invalid") === "true");
  }

  function showCount() {
    const leftOut = lines.length - ticked().length;
    const counted = lines.length > 0 && t("roster.count", { count: ticked().length });
    fill(count, isTooLong ? t("problem.evening_too_many") : counted, leftOut > 0 && t("roster.leftOut", { leftOut }));
    doubt.hidden = markDoubts().length === 0;
  }

  function changed() {
    showCount();
    onChange();
  }

  /**
   * @param {Entry} guess
   * @param {string} key of its edits
   * @param {number[]} columns to show
   */
  function createLine(guess, key, columns) {
    const { name, isTicked } = { ...guess, ...draft.edits[key] };
    const pasted = guess.name || guess.row.cells.join(" ");
    const box = h("input", { type: "checkbox", checked: isTicked, "aria-label": t("roster.plays", { name: pasted }) });
    const input = h("input", { value: name, "aria-label": t("roster.rename", { name: pasted }) });
    /** @param {Partial<Entry>} edit */
    function keep(edit) {
      draft.edits[key] = { ...draft.edits[key], ...edit };
      changed();
    }
    box.addEventListener("change", () => keep({ isTicked: box.checked }));
    input.addEventListener("input", () => keep({ name: input.value }));
    const cells = columns.map((column) => h("td", {}, h("bdi", {}, guess.row.cells[column])));
    return { box, input, element: h("tr", {}, h("td", {}, h("label", {}, box)), h("td", {}, input), cells) };
  }

  /**
   * @param {Entry[]} entries
   * @param {number[]} columns to show
   */
  function showLines(entries, columns) {
    /** @type {string[]} */
    const sources = [];
    lines = entries.map((entry) => {
      const source = String(entry.row.cells);
      const repeats = sources.filter((other) => other === source).length;
      sources.push(source);
      return createLine(entry, `${repeats} ${source}`, columns);
    });
    fill(body, ...lines.map(({ element }) => element));
  }

  function read() {
    const pasted = draft.text.length > MOST_CHARACTERS ? undefined : readPaste(draft.text);
    const rows = pasted && pasted.length <= MOST_ROWS ? pasted : [];
    isTooLong = rows !== pasted;
    const guess = guessLayout(rows, draft.text.includes("\t"));
    const under = String(rows[0]?.cells);
    const layout = draft.layout?.under === under ? draft.layout : guess.layout;
    const filled = columnsOf(rows).filter((column) => rows.some(({ cells }) => cells[column]));
    const columns = filled.length > 1 ? filled : [];
    const ticks = columns.map((column) =>
      tickBox(t("roster.column", { number: column + 1 }), layout.columns.includes(column), chooseLayout),
    );
    const apart = tickBox(t("roster.apart"), layout.isApart, chooseLayout);

    function chooseLayout() {
      const chosen = columns.filter((_, index) => ticks[index].box.checked);
      draft.layout = { columns: chosen, isApart: apart.box.checked, under };
      showLines(entriesOf(rows, draft.layout, guess.start), columns);
      changed();
    }

    const headings = [t("roster.playing"), t("series.name"), ...ticks.map(({ element }) => element)];
    const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
    const table = h("div", { class: "sheet" }, h("table", {}, h("thead", {}, head), body));
    const hint = h("p", { class: "hint" }, t(columns.length > 0 ? "roster.checkColumns" : "roster.check"));
    fill(preview, rows.length > 0 && [hint, table, columns.length > 0 && apart.element]);
    showLines(entriesOf(rows, layout, guess.start), columns);
  }

  text.addEventListener("input", () => {
    draft.text = text.value;
    read();
    changed();
  });
  read();
  showCount();

  return {
    element: h("div", { class: "stack roster" }, field(label, text), count, doubt, preview),
    names,
    /** The names, unless something is still to be settled. */
    settledNames() {
      if (isTooLong) throw new Problem("evening_too_many");
      showCount();
      const [unsettled] = markDoubts();
      if (!unsettled) return names();
      unsettled.focus();
      throw new Problem(isUsable(tidyName(unsettled.value)) ? "evening_alike" : "evening_name");
    },
  };
}
