/** A box to paste names into, which shows how they were read and has those that look alike settled. */
import { Problem } from "../api/client.js";
import { listOf, t } from "../i18n/language.js";
import { button, field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { isUsable, likeness, tidyName } from "./names.js";
import { readRoster } from "./roster.js";
import { LIMITS } from "./saved.js";

/** @typedef {{name: string, isRemoved?: boolean}} Entry */

const MOST_CHARACTERS = 100_000;

/** @type {(layout: [string, string[]]) => [string, string]} */
const layoutOption = ([layout, example]) => [
  layout,
  t("roster.layout.example", { count: example.length, names: listOf(example) }),
];

/**
 * @param {string} label
 * @param {string[]} taken the names of those who are in the evening already
 * @param {() => void} onChange
 */
export function createRosterField(label, taken, onChange) {
  const text = h("textarea", { rows: taken.length > 0 ? 2 : 8, spellcheck: "false", oninput: () => read() });
  const [question, doubts, found] = [h("div"), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const count = h("p", { class: "roster-count", role: "status" });
  /** @type {Map<string, Entry>} so that what has been settled stays settled when the text changes */
  const known = new Map();
  /** @type {Entry[]} */
  let entries = [];
  /** @type {string[]} */
  let leftOut = [];
  /** @type {string | undefined} the code of what is wrong with the text as a whole */
  let fault;
  let layout = "";

  const names = () => entries.filter(({ isRemoved }) => !isRemoved).map(({ name }) => name);

  function doubtful() {
    const all = [...taken, ...names()].map(likeness);
    const isAlike = (/** @type {string} */ name) => all.indexOf(likeness(name)) !== all.lastIndexOf(likeness(name));
    return entries.filter(({ name, isRemoved }) => !isRemoved && (!isUsable(name) || isAlike(name)));
  }

  /** @param {string[]} pasted */
  function entriesFor(pasted) {
    return pasted.map((name, index) => {
      const key = `${pasted.slice(0, index).filter((other) => other === name).length} ${name}`;
      const entry = known.get(key) ?? { name };
      known.set(key, entry);
      return entry;
    });
  }

  /** @param {boolean} [isAnswer] whether only the layout has changed */
  function read(isAnswer) {
    const isTooLong = text.value.length > MOST_CHARACTERS;
    const roster = readRoster(isTooLong ? "" : text.value, layout);
    if (isTooLong || taken.length + roster.names.length > LIMITS.people) fault = "evening_too_many";
    else fault = roster.layouts.length > 0 && roster.names.length === 0 ? "evening_layout" : undefined;
    [entries, leftOut] = [fault ? [] : entriesFor(roster.names), roster.leftOut];
    if (!isAnswer) fill(question, roster.layouts.length > 0 && askForLayout(roster.layouts));
    const rows = doubtful().sort((a, b) => likeness(a.name).localeCompare(likeness(b.name)));
    fill(doubts, rows.length > 0 && h("p", { class: "note" }, t("roster.alike")), rows.map(doubtRow));
    show();
  }

  /** @param {[string, string[]][]} layouts */
  function askForLayout(layouts) {
    const choice = select([["", t("roster.layout.choose")], ...layouts.map(layoutOption)], layout);
    choice.addEventListener("change", () => {
      layout = choice.value;
      read(true);
    });
    return field(t("roster.layout"), choice);
  }

  /** @param {Entry} entry */
  function doubtRow(entry) {
    const input = h("input", { value: entry.name, "aria-label": t("roster.rename", { name: entry.name }) });
    input.addEventListener("input", () => {
      entry.name = tidyName(input.value);
      show();
    });
    const remove = button(t("roster.remove"), () => {
      entry.isRemoved = true;
      read();
      text.focus();
    });
    return h("div", { class: "joined" }, input, remove);
  }

  function show() {
    const items = names().map((name) => h("li", {}, h("bdi", {}, name)));
    const counted = items.length > 0 && t("roster.count", { count: items.length });
    fill(count, fault === "evening_too_many" ? t("problem.evening_too_many") : counted);
    fill(
      found,
      items.length > 0 && h("ul", { class: "roster-names" }, items),
      leftOut.length > 0 && h("p", { class: "hint" }, t("roster.leftOut", { lines: leftOut.join(" / ") })),
    );
    onChange();
  }

  return {
    element: h("div", { class: "stack roster" }, field(label, text), question, doubts, count, found),
    names,
    /** The names, unless something is still to be settled. */
    settledNames() {
      if (fault) throw new Problem(fault);
      const unsettled = doubtful();
      if (unsettled.length === 0) return names();
      read();
      doubts.querySelector("input")?.focus();
      throw new Problem(unsettled.every(({ name }) => isUsable(name)) ? "evening_alike" : "evening_name");
    },
  };
}
