/** `/poems?q=…&set=…&section=…&kind=…&poem=…`: the hundred poems, and how well this browser knows them. */
/** @import { Card } from "../api/types.js" */
import { cardOf, isCard } from "../cards/catalogue.js";
import { openCard } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { addressWith, poemFinder } from "../learn/finder.js";
import { progressPanel } from "../learn/panel.js";
import { meet } from "../learn/progress.js";
import { button, setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";

/** Marks the entry of the history that opening a poem adds, so that Back closes the poem. */
const OPENED_HERE = "poem";

/** @param {HTMLElement} main */
export async function open(main) {
  const panel = progressPanel(showProgress);
  const finder = poemFinder(openPoem);
  /** @type {HTMLDialogElement | null} */
  let dialog = null;

  function showProgress() {
    panel.show();
    finder.showStandings();
  }

  /** @param {Card} card */
  function openPoem(card) {
    history.pushState(OPENED_HERE, "", addressWith("poem", String(card.number)));
    followAddress();
  }

  function followAddress() {
    const number = Number(new URLSearchParams(location.search).get("poem"));
    dialog?.removeEventListener("close", leavePoem);
    dialog?.close();
    dialog = isCard(number) ? openCard(cardOf(number)) : null;
    dialog?.addEventListener("close", leavePoem);
    meet(number);
    showProgress();
  }

  function leavePoem() {
    if (history.state === OPENED_HERE) history.back();
    else history.replaceState(null, "", addressWith("poem", ""));
  }

  setTitle(t("poems.title"));
  panel.element.open = !finder.isNarrowed;
  await finder.ready;
  fill(
    main,
    h(
      "div",
      { class: "page" },
      h(
        "header",
        { class: "page-heading" },
        h("h1", {}, t("poems.title")),
        h("p", {}, t("poems.intro")),
        h("p", {}, button(t("poems.find"), finder.focus, "small")),
      ),
      panel.element,
      finder.elements,
      h("p", { class: "hint" }, t("poems.credit")),
    ),
  );
  followAddress();
  addEventListener("popstate", followAddress);
  // A game adds to the progress from another tab, or before Back restores this page.
  addEventListener("storage", showProgress);
  addEventListener("pageshow", showProgress);
}
