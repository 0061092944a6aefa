/** The hundred cards, narrowed by a search and by filters that the address keeps. */
/** @import { Card } from "../api/types.js" */
import { getCards } from "../api/routes.js";
import { allPoems } from "../cards/catalogue.js";
import { KINDS } from "../cards/face.js";
import { gallery } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/problems.js";
import { pause } from "../lib/time.js";
import { dot } from "./panel.js";
import { readProgress, standing } from "./progress.js";
import { isInSet, SETS } from "./sets.js";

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

/** @type {{name: "set" | "section" | "kind", options: [string, string][], admits(card: Card, value: string): boolean}[]} */
const FILTERS = [
  { name: "set", options: SETS.map((set) => [set, t(`set.${set}`)]), admits: isInSet },
  {
    name: "section",
    options: SECTIONS.map((section) => [section, t(`section.${section}`)]),
    admits: (card, section) => card.section === section,
  },
  {
    name: "kind",
    options: KINDS.filter((kind) => kind !== "tengu").map((kind) => [kind, t(`kind.${kind}`)]),
    admits: (card, kind) => card.kind === kind,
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
  const count = h("p", { class: "hint", role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });
  const query = h("input", {
    type: "search",
    value: given.get("q")?.slice(0, LONGEST_SEARCH),
    maxlength: LONGEST_SEARCH,
    placeholder: t("poems.searchExample"),
    autocapitalize: "none",
    oninput: () => {
      history.replaceState(null, "", addressWith("q", query.value));
      search(TYPING_MS);
    },
  });
  const filters = FILTERS.map(({ name, options, admits }) => {
    const control = select([["", t("poems.all")], ...options], given.get(name) ?? "");
    control.addEventListener("change", () => {
      history.replaceState(null, "", addressWith(name, control.value));
      showMatches();
    });
    return { control, admits, element: field(t(`poems.${name}`), control) };
  });
  let found = poems;
  let searches = 0;

  function showMatches() {
    const matches = found.filter(
      (card) => card.upper && filters.every(({ control, admits }) => !control.value || admits(card, control.value)),
    );
    fill(list, ...matches.map((card) => entries.get(card.number)?.item));
    count.textContent = matches.length > 0 ? t("poems.count", { count: matches.length }) : t("poems.none");
  }

  /** @param {number} delay for more typing. A reply that a later search has overtaken is dropped. */
  async function search(delay) {
    const turn = ++searches;
    await pause(delay);
    if (turn !== searches) return;
    try {
      const cards = query.value.trim() ? (await getCards(query.value)).cards : poems;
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
    showStandings() {
      const { progress } = readProgress();
      for (const { number, colour } of poems) {
        const badge = entries.get(number)?.badge;
        const state = standing(progress[number]);
        if (badge && colour) fill(badge, dot(state), `${t(`set.${colour}`)} · ${t(`standing.${state}`)}`);
      }
    },
  };
}
