/** `/`: a new game, and how to play it. */
import { cardOf } from "../cards/catalogue.js";
import { cardFace } from "../cards/face.js";
import { openCard } from "../cards/reading.js";
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { newGameForm } from "../setup/form.js";
import { loadRuleSets, ruleList } from "../setup/rule-sets.js";

const FANNED_CARDS = [87, 1, 9];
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

/** @param {HTMLElement} main */
export async function open(main) {
  const rules = h("section", { class: "stack" });
  const form = newGameForm(await loadRuleSets(), ({ title, sentences }) =>
    fill(rules, h("h2", {}, t("home.rules", { title })), ruleList(sentences)),
  );
  fill(
    main,
    h("div", { class: "hero" }, welcome(), form),
    h(
      "div",
      { class: "page" },
      h("section", { class: "stack" }, h("h2", {}, t("home.kinds")), kinds()),
      rules,
      h("p", { class: "hint" }, h("a", { href: "/docs" }, t("home.api"))),
    ),
  );
}
