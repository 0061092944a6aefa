/** `/poems?q=…&kind=…&poem=…`: the hundred poems. */
/** @import { Card } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { allPoems, cardOf, isCard } from "../cards/catalogue.js";
import { KINDS, seal } from "../cards/face.js";
import { gallery, openCard } from "../cards/reading.js";
import { search } from "../cards/search.js";
import { t } from "../i18n/language.js";
import { chips, setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";

const POET_KINDS = KINDS.filter((kind) => kind !== "tengu");

/**
 * Keeps a choice in the address, so that the view can be reloaded and shared.
 * @param {string} name
 * @param {string} value empty for none
 */
function keepInAddress(name, value) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

/** @param {Card} card */
function openPoem(card) {
  keepInAddress("poem", String(card.number));
  openCard(card).addEventListener("close", () => keepInAddress("poem", ""));
}

/** @param {HTMLElement} main */
export async function open(main) {
  const given = new URLSearchParams(location.search);
  /** @type {string} */
  let kind = POET_KINDS.find((known) => known === given.get("kind")) ?? "";

  const poems = allPoems();
  const list = gallery(poems, openPoem);
  const items = new Map(poems.map((card, index) => [card, list.children[index]]));
  const count = h("p", { class: "hint", role: "status" });
  const query = h("input", {
    type: "search",
    value: given.get("q"),
    "aria-label": t("poems.search"),
    placeholder: t("poems.searchExample"),
    autocapitalize: "none",
    oninput: () => {
      keepInAddress("q", query.value);
      showMatches();
    },
  });
  /** @type {[string, Child[]][]} */
  const kindOptions = POET_KINDS.map((each) => [each, [seal(each), t(`kind.${each}`)]]);
  const kinds = chips(t("poems.kind"), [["", t("poems.all")], ...kindOptions], (chosen) => {
    kind = chosen;
    keepInAddress("kind", kind);
    showMatches();
  });

  function showMatches() {
    const matches = search(poems, query.value).filter((card) => !kind || card.kind === kind);
    fill(
      list,
      matches.map((card) => items.get(card)),
    );
    count.textContent = matches.length > 0 ? t("poems.count", { count: matches.length }) : t("poems.none");
  }

  setTitle(t("poems.title"));
  kinds.show(kind);
  showMatches();
  fill(
    main,
    h(
      "div",
      { class: "page" },
      h("header", { class: "page-heading" }, h("h1", {}, t("poems.title")), h("p", {}, t("poems.intro"))),
      h("search", { class: "poem-search" }, query, kinds.element, count),
      list,
      h("p", { class: "hint" }, t("poems.credit")),
    ),
  );
  const linked = Number(given.get("poem"));
  if (isCard(linked)) openPoem(cardOf(linked));
}
