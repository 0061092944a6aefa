/** The server's ready rules, and the names that they give to any rules. */
/** @import { Rules, WantedRules } from "../api/types.js" */
import { getRuleBook, resolveRules } from "../api/routes.js";
import { withFurigana } from "../i18n/furigana.js";
import { isPhrase, language, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

/** @typedef {{id: string, title: string, rules: Rules}} RuleSet */

/**
 * @typedef {object} Shelf
 * @property {RuleSet[]} presets the default first
 * @property {RuleSet[]} houseRules those that leave the poems and the length alone
 * @property {RuleSet[]} packs
 */

/** @returns {Promise<Shelf>} */
export async function loadShelf() {
  const book = await getRuleBook();
  const presets = book.rules.map((rules) => {
    const phrase = `preset.${rules.name}`;
    return { id: rules.name, title: isPhrase(phrase) ? t(phrase) : rules.name, rules };
  });
  const ready = book.house_rules.map(({ id, title, rules }) => ({ id, title: title[language], rules }));
  return {
    presets,
    houseRules: ready.filter(({ rules }) => !rules.pack && !rules.length),
    packs: ready.filter(({ rules }) => rules.pack),
  };
}

/**
 * Equal for rules that do the same with these poems. The server writes members in one order.
 * @param {Rules} rules
 * @param {number[]} [pack]
 */
function fingerprint({ tengu, decks, min_players, winner, effects, cards }, pack) {
  const inPlay = Object.entries(cards).filter(([card]) => pack?.includes(Number(card)) ?? true);
  return JSON.stringify([tengu, decks, min_players, winner, effects, inPlay]);
}

/**
 * What to call the rules, the poems in play and the length, and whether the shelf has them all.
 * @param {Shelf} shelf
 * @param {Rules} rules
 */
function titlesOf({ presets, houseRules, packs }, rules) {
  const { pack, length } = rules;
  const set = [...presets, ...houseRules].find((each) => fingerprint(each.rules, pack) === fingerprint(rules, pack));
  const colour = packs.find((each) => String(each.rules.pack) === String(pack));
  return {
    rules: set?.title ?? t("setup.houseRules"),
    pack: pack && (colour?.title ?? t("setup.poemCount", { count: pack.length })),
    length: length ? t("common.cards", { count: length }) : undefined,
    isReady: Boolean(set && (colour || !pack)),
  };
}

/**
 * @param {WantedRules} wanted
 * @param {Shelf | Promise<Shelf>} [shelf]
 * @returns {Promise<{title: string, titles: ReturnType<typeof titlesOf>, sentences: string[], rules: Rules}>}
 */
export async function describeRules(wanted, shelf = loadShelf()) {
  const [ready, { rules, description }] = await Promise.all([shelf, resolveRules(wanted)]);
  const titles = titlesOf(ready, rules);
  const title = [titles.rules, titles.pack, titles.length].filter(Boolean).join(" · ");
  return { title, titles, sentences: description[language], rules };
}

/** @param {string[]} sentences */
export function ruleList(sentences) {
  return h(
    "ul",
    { class: "rule-list readable" },
    sentences.map((sentence) => h("li", {}, withFurigana(sentence))),
  );
}
