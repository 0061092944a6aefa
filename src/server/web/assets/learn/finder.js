/** The hundred cards, narrowed by a search and by filters that the address keeps. */
/** @import { Card } from "../api/types.js" */
import { getCards } from "../api/routes.js";
import { allPoems, cardOf } from "../cards/catalogue.js";
import { KINDS } from "../cards/face.js";
import { gallery } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/problems.js";
import { pause } from "../client/time.js";
import { standing } from "./memory.js";
import { readProgress } from "./progress.js";
import { poemsIn, SETS } from "./sets.js";
import { dot } from "./standings.js";

const SECTIONS = /** @type {const} */ ([
  "spring",
  "summer",
  "autumn",
  "winter",
  "love",
  "travel",
  "parting",
  "miscellaneous",
]);
const LONGEST_SEARCH = 200;
const TYPING_MS = 120;

/** @type {{name: "set" | "section" | "kind", options: [string, string][], poemsOf(value: string): Card[]}[]} */
const FILTERS = [
  {
    name: "set",
    options: [...SETS, /** @type {const} */ ("due")].map((set) => [set, t(`set.${set}`)]),
    poemsOf: poemsIn,
  },
  {
    name: "section",
    options: SECTIONS.map((section) => [section, t(`section.${section}`)]),
    poemsOf: (section) => allPoems().filter((card) => card.section === section),
  },
  {
    name: "kind",
    options: KINDS.filter((kind) => kind !== "tengu").map((kind) => [kind, t(`kind.${kind}`)]),
    poemsOf: (kind) => allPoems().filter((card) => card.kind === kind),
  },
];

/**
 * The present address with one choice changed.
 * @param {string} name
 * @param {string} value empty for none
 */
export function addressWith(name, value) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  return url;
}

/** @param {(card: Card) => void} open */
export function poemFinder(open) {
  const given = new URLSearchParams(location.search);
  const poems = allPoems();
  const list = gallery(poems, open);
  const entries = new Map(
    poems.map((card, index) => {
      const [item, badge] = [list.children[index], h("span", { class: "gallery-standing", "data-set": card.colour })];
      item.firstElementChild?.append(badge);
      return [card.number, { item, badge }];
    }),
  );
  const count = h("p", { class: "hint", role: "status", tabindex: -1 });
  const problem = h("p", { class: "problem", role: "alert" });
  const query = h("input", {
    type: "search",
    value: given.get("q")?.slice(0, LONGEST_SEARCH),
    maxlength: LONGEST_SEARCH,
    placeholder: t("poems.searchExample"),
    autocapitalize: "none",
    onkeydown: ({ key }) => key === "Enter" && search(0),
    oninput: () => {
      history.replaceState(null, "", addressWith("q", query.value));
      search(TYPING_MS);
    },
  });
  const filters = FILTERS.map(({ name, options, poemsOf }) => {
    const control = select([["", t("poems.all")], ...options], given.get(name) ?? "");
    control.addEventListener("change", () => {
      history.replaceState(null, "", addressWith(name, control.value));
      showMatches();
    });
    return { name, control, poemsOf, element: field(t(`poems.${name}`), control) };
  });
  let found = poems;
  let matches = poems;
  /** @type {string | undefined} */
  let listed;
  let searches = 0;

  function showMatches() {
    const admitted = filters.map(({ control, poemsOf }) => (control.value ? poemsOf(control.value) : poems));
    matches = found.filter((card) => admitted.every((cards) => cards.includes(card)));
    // Filling the list anew would take the focus from a card.
    const numbers = matches.map((card) => card.number).join();
    if (numbers === listed) return;
    listed = numbers;
    fill(list, ...matches.map((card) => entries.get(card.number)?.item));
    count.textContent = matches.length > 0 ? t("poems.count", { count: matches.length }) : t("poems.none");
  }

  /** @param {number} delay for more typing. A reply that a later search has overtaken is dropped. */
  async function search(delay) {
    const turn = ++searches;
    await pause(delay);
    if (turn !== searches) return;
    try {
      const cards = query.value.trim()
        ? (await getCards(query.value)).cards.map(({ number }) => cardOf(number))
        : poems;
      if (turn !== searches) return;
      found = cards;
      fill(problem);
      showMatches();
    } catch (error) {
      if (turn === searches) fill(problem, explain(error));
    }
  }

  const fields = h("div", { class: "poem-filters" }, ...filters.map(({ element }) => element));
  return {
    elements: [h("search", { class: "poem-search" }, field(t("poems.search"), query), fields, problem, count), list],
    isNarrowed: Boolean(query.value) || filters.some(({ control }) => control.value),
    ready: search(0),
    focus() {
      query.focus();
      query.scrollIntoView({ block: "center" });
    },
    matches: () => matches,
    /** @param {string} set to show whole, in place of any search */
    async browse(set) {
      query.value = "";
      for (const { name, control } of filters) control.value = name === "set" ? set : "";
      history.replaceState(null, "", `?${new URLSearchParams({ set })}`);
      await search(0);
      count.focus({ preventScroll: true });
      fields.scrollIntoView();
    },
    showStandings() {
      showMatches();
      const { progress } = readProgress();
      for (const { number, colour } of poems) {
        const badge = entries.get(number)?.badge;
        const state = standing(progress[number]);
        if (badge && colour) fill(badge, dot(state), `${t(`set.${colour}`)} · ${t(`standing.${state}`)}`);
      }
    },
  };
}
