/** The server's ready rules, and the names that they give to any rules. */
/** @import { Rules, WantedRules } from "../api/types.js" */
import { getRuleBook, resolveRules } from "../api/routes.js";
import { withFurigana } from "../i18n/furigana.js";
import { isPhrase, language, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

/** @typedef {{id: string, title: string, rules: Rules}} RuleSet */
/** @typedef {RuleSet & {conflicts: string[], idleWith: string[]}} HouseRule */

/**
 * @typedef {object} Shelf
 * @property {RuleSet[]} presets the default first
 * @property {HouseRule[]} houseRules those that leave the poems and the length alone
 * @property {RuleSet[]} packs
 */

/** @returns {Promise<Shelf>} */
export async function loadShelf() {
  const book = await getRuleBook();
  const presets = book.rules.map((rules) => {
    const phrase = `preset.${rules.name}`;
    return { id: rules.name, title: isPhrase(phrase) ? t(phrase) : rules.name, rules };
  });
  const ready = book.house_rules.map(({ id, title, rules, conflicts, idle_with }) => ({
    id,
    title: title[language],
    rules,
    conflicts,
    idleWith: idle_with,
  }));
  return {
    presets,
    houseRules: ready.filter(({ rules }) => !rules.pack && !rules.length),
    packs: ready.filter(({ rules }) => rules.pack),
  };
}

/**
 * What to call the rules, the poems in play and the length, and whether each is a single choice on the shelf.
 * @param {Shelf} shelf
 * @param {Rules} rules
 * @param {string | null} base the server's names for them
 */
function titlesOf({ presets, houseRules, packs }, { pack, length }, base) {
  const names = base?.split(",") ?? [];
  const sets = [...presets, ...houseRules].filter(({ id }) => names.includes(id));
  const colour = packs.find((each) => String(each.rules.pack) === String(pack));
  return {
    rules: sets.map(({ title }) => title).join(" · ") || t("setup.houseRules"),
    pack: pack && (colour?.title ?? t("setup.poemCount", { count: pack.length })),
    length: length ? t("common.cards", { count: length }) : undefined,
    isReady: sets.length === 1 && Boolean(colour || !pack),
  };
}

/**
 * @param {WantedRules} wanted
 * @param {Shelf | Promise<Shelf>} [shelf]
 * @returns {Promise<{title: string, titles: ReturnType<typeof titlesOf>, sentences: string[], rules: Rules}>}
 */
export async function describeRules(wanted, shelf = loadShelf()) {
  const [ready, { rules, base, description }] = await Promise.all([shelf, resolveRules(wanted)]);
  const titles = titlesOf(ready, rules, base);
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
