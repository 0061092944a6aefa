/** A card's words: in brief beside a game, and in full when it is opened. */
/** @import { Card } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
import { language, t } from "../i18n/language.js";
import { button, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { poetName } from "./catalogue.js";
import { cardFace, seal, torifuda } from "./face.js";
import { listenButton } from "./speech.js";
import { glossed, hook, lines, meaning, opening, READABLE, withReading } from "./verses.js";

/** @param {Card} card */
function poetHeading(card) {
  if (language === "ja") return h("h2", {}, card.ruby.poet.map(withReading));
  return h("h2", {}, card.poet_romaji, h("small", { lang: "ja" }, `${card.poet}（${card.poet_modern}）`));
}

/**
 * @param {Card} card
 * @param {ReturnType<typeof listenButton>} [listen]
 */
export function reading(card, listen = listenButton(card)) {
  const kind = t(`kind.${card.kind}`);
  const label = card.upper ? t("card.numbered", { kind, number: card.number }) : kind;
  return h(
    "div",
    { class: "reading" },
    h("p", { class: "reading-kind" }, seal(card.kind), h("span", {}, label), card.upper && listen.element),
    listen.note,
    poetHeading(card),
    card.upper ? [lines(card, "ruby"), lines(card, READABLE), meaning(card)] : h("p", {}, t("card.tengu")),
  );
}

/**
 * The other names that are in the page's script, less those that only shorten another.
 * @param {Card} card
 */
function otherNames(card) {
  const script = language === "ja" ? /\p{Script=Han}/u : /\p{Script=Latin}/u;
  const names = [poetName(card), ...card.aliases.filter((name) => script.test(name))];
  return names.slice(1).filter((name) => !names.some((other) => other !== name && other.includes(name)));
}

/** @param {Card} card */
function facts(card) {
  const { note, colour, anthology, section, born, died } = card;
  if (!note || !colour || !anthology || !section) return null;
  const isJapanese = language === "ja";
  const unknown = t("card.unknownYear");
  /** @type {[string, Child][]} */
  const rows = [
    [t("card.gloss"), !isJapanese && glossed(card)],
    [t("card.hook"), hook(card)],
    [t("card.note"), note[language]],
    [t("card.kimariji"), t("card.kimarijiIs", { kimariji: card.kimariji ?? "" })],
    [t("card.modern"), !isJapanese && lines(card, "modern")],
    [t("card.historical"), lines(card, "kana")],
    [t("card.romaji"), isJapanese && lines(card, "romaji")],
    [t("card.english"), isJapanese && h("span", { lang: "en" }, card.english)],
    [t("poems.set"), t(`set.${colour}`)],
    [t("card.source"), t("card.sourceIs", { book: t(`anthology.${anthology}`), section: t(`section.${section}`) })],
    [t("card.lived"), (born ?? died) && t("card.years", { born: born ?? unknown, died: died ?? unknown })],
    [t("card.aliases"), otherNames(card).join(isJapanese ? "、" : ", ")],
  ];
  const known = rows.filter(([, value]) => value);
  return h(
    "dl",
    { class: "card-facts" },
    known.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/**
 * @param {Card} card
 * @param {ReturnType<typeof listenButton>} listen
 * @param {Child[]} extra shown above its words
 */
function opened(card, listen, extra = []) {
  return [
    h("div", { class: "card-pair" }, cardFace(card), card.torifuda && torifuda(card)),
    h("div", { class: "stack" }, extra, reading(card, listen), facts(card)),
  ];
}

/**
 * @param {Card} card
 * @param {...Child} extra shown above its words
 */
export function openCard(card, ...extra) {
  const listen = listenButton(card);
  const dialog = openDialog(poetName(card), "card-dialog", opened(card, listen, extra));
  dialog.addEventListener("close", listen.stop);
  return dialog;
}

/**
 * Opens a card, with Previous and Next, and the arrow keys, to go round the others.
 * @param {Card} first
 * @param {Card[]} cards
 * @param {(card: Card) => void} [onShow]
 */
export function browseCards(first, cards, onShow) {
  const page = h("div", { class: "card-page" });
  const place = h("span", { class: "hint", "aria-live": "polite" });
  const previous = button(t("card.previous"), () => turn(-1));
  const next = button(t("card.next"), () => turn(1));
  let index = cards.indexOf(first);
  /** @type {ReturnType<typeof listenButton> | undefined} */
  let listen;

  /** @param {Card} card */
  function show(card) {
    listen?.stop();
    listen = listenButton(card);
    fill(page, opened(card, listen));
    fill(place, h("span", { class: "unseen" }, poetName(card), " "), `${index + 1} / ${cards.length}`);
    onShow?.(card);
  }

  /** @param {number} step */
  function turn(step) {
    index = (index + step + cards.length) % cards.length;
    // Otherwise the focus would go with the old page.
    (step > 0 ? next : previous).focus();
    show(cards[index]);
    dialog.setAttribute("aria-label", poetName(cards[index]));
    page.parentElement?.scrollTo(0, 0);
  }

  show(first);
  const canTurn = index >= 0 && cards.length > 1;
  const dialog = openDialog(
    poetName(first),
    "card-dialog",
    page,
    canTurn && h("p", { class: "card-turner" }, previous, place, next),
  );
  dialog.addEventListener("close", () => listen?.stop());
  dialog.addEventListener("keydown", ({ key, altKey, metaKey, shiftKey }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (canTurn && step && !(altKey || metaKey || shiftKey)) turn(step);
  });
  return dialog;
}

/**
 * Cards laid out to browse. Each opens its reading.
 * @param {Card[]} cards
 * @param {(card: Card) => void} [open]
 */
export function gallery(cards, open = (card) => browseCards(card, cards)) {
  const items = cards.map((card) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "card-button", onclick: () => open(card) },
        cardFace(card),
        h("span", { class: "gallery-poet" }, h("b", {}, card.number), " ", poetName(card)),
        h("span", { class: "gallery-opening" }, opening(card)),
      ),
    ),
  );
  return h("ul", { class: "gallery" }, items);
}
