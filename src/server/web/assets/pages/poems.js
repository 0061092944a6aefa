/** `/poems?q=…&set=…&section=…&kind=…&poem=…&learn=…`: the hundred poems, and how well this browser knows them. */
import { allPoems, cardOf, isCard } from "../cards/catalogue.js";
import { browseCards } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { addressWith, poemFinder } from "../learn/finder.js";
import { openLesson } from "../learn/lesson.js";
import { progressPanel } from "../learn/panel.js";
import { meet } from "../learn/progress.js";
import { SETS } from "../learn/sets.js";
import { button, setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";

/** Marks the entry of the history that opening a poem or a lesson adds, so that Back closes it. */
const OPENED_HERE = "dialog";
const REFRESH_MS = 60_000;

/** @typedef {"poem" | "learn"} DialogName what the address calls it */

/** @type {(name: DialogName, value: string | number) => void} */
const moveTo = (name, value) => history.replaceState(history.state, "", addressWith(name, String(value)));

/** @param {HTMLElement} main */
export async function open(main) {
  const finder = poemFinder((card) => enter("poem", card.number));
  const panel = progressPanel({ learn: (set) => enter("learn", set), browse: finder.browse, onChange: showProgress });
  /** @type {HTMLDialogElement | null} */
  let dialog = null;

  function showProgress() {
    panel.show();
    finder.showStandings();
  }

  /**
   * @param {DialogName} name
   * @param {string | number} value
   */
  function enter(name, value) {
    history.pushState(OPENED_HERE, "", addressWith(name, String(value)));
    followAddress();
  }

  function leave() {
    if (history.state === OPENED_HERE) return history.back();
    moveTo("poem", "");
    moveTo("learn", "");
    showProgress();
  }

  /** @param {number} number */
  function openPoem(number) {
    const [card, listed] = [cardOf(number), finder.matches()];
    return browseCards(card, listed.length > 1 && listed.includes(card) ? listed : allPoems(), (shown) => {
      moveTo("poem", shown.number);
      meet(shown.number);
    });
  }

  function followAddress() {
    const asked = new URLSearchParams(location.search);
    const set = SETS.find((name) => name === asked.get("learn"));
    const number = Number(asked.get("poem"));
    dialog?.removeEventListener("close", leave);
    dialog?.close();
    if (set) dialog = openLesson(set, (next) => moveTo("learn", next));
    else dialog = isCard(number) ? openPoem(number) : null;
    dialog?.addEventListener("close", leave);
    showProgress();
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
  // Poems fall due while the page stands open, and a hidden page's timers may not run.
  setInterval(showProgress, REFRESH_MS);
  document.addEventListener("visibilitychange", showProgress);
}
