/** `/`: a new game, and how to play it. */
/** @import { WantedRules } from "../api/types.js" */
/** @import { Shelf } from "../setup/rule-sets.js" */
import { persist } from "../api/client.js";
import { cardOf } from "../cards/catalogue.js";
import { cardFace } from "../cards/face.js";
import { openCard } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { fill, h } from "../lib/dom.js";
import { latestOnly } from "../lib/latest.js";
import { explain } from "../lib/problems.js";
import { newGameForm } from "../setup/form.js";
import { resumeSection } from "../setup/resume.js";
import { describeRules, loadShelf, ruleList } from "../setup/rule-sets.js";

const FANNED_CARDS = [9, 87, 1];
const ONE_OF_EACH_KIND = [7, 57, 99, 2, 86, 10, 101];

function welcome() {
  return h(
    "header",
    { class: "welcome" },
    h("p", { class: "welcome-kanji", lang: "ja", "aria-hidden": "true" }, "お坊さんめくり"),
    h(
      "div",
      { class: "fan" },
      FANNED_CARDS.map((number) => cardFace(cardOf(number))),
    ),
    h("div", { class: "welcome-words" }, h("h1", {}, t("home.title")), h("p", {}, t("home.tagline"))),
  );
}

function kinds() {
  const items = ONE_OF_EACH_KIND.map(cardOf).map((card) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "card-button", onclick: () => openCard(card) },
        cardFace(card),
        t(`kind.${card.kind}`),
      ),
    ),
  );
  return h("ul", { class: "kinds" }, items);
}

/** @param {Shelf} shelf */
function createHowToPlay(shelf) {
  const element = h("section", { class: "stack" });
  const latest = latestOnly();
  return {
    element,
    /** @param {WantedRules} rules */
    show: (rules) =>
      latest(persist(() => describeRules(rules, shelf))).then(
        ({ title, sentences }) => fill(element, h("h2", {}, t("home.rules", { title })), ruleList(sentences)),
        (error) => fill(element, h("p", { class: "problem" }, explain(error))),
      ),
  };
}

/** @param {HTMLElement} main */
export async function open(main) {
  const [shelf, resume] = await Promise.all([loadShelf(), resumeSection()]);
  const howToPlay = createHowToPlay(shelf);
  fill(
    main,
    h("div", { class: "hero" }, welcome(), newGameForm(shelf, howToPlay.show), resume),
    h(
      "div",
      { class: "page" },
      h("p", {}, h("a", { class: "button", href: served("/evening") }, t("evening.link"))),
      h("section", { class: "stack" }, h("h2", {}, t("home.kinds")), kinds()),
      howToPlay.element,
      h("p", { class: "hint" }, h("a", { href: served("/docs") }, t("home.api"))),
    ),
  );
}
