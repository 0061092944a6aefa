/** What a question and its answer show, in the quiz and in the lesson. */
/** @import { Card } from "../api/types.js" */
/** @import { Half } from "../cards/verses.js" */
/** @import { Screen } from "./screens.js" */
import { torifuda } from "../cards/face.js";
import { listenButton } from "../cards/speech.js";
import { glossed, hook, lines, opening, READABLE } from "../cards/verses.js";
import { readable } from "../i18n/furigana.js";
import { language, t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

const BY_EAR = "quiz-by-ear";

/**
 * A poem as a reader of the page's language can follow it.
 * @param {Card} card
 * @param {Half[]} [halves]
 */
export function poem(card, halves) {
  const words =
    language === "ja" ? [lines(card, "ruby", halves), lines(card, READABLE, halves)] : glossed(card, halves);
  return h("div", { class: "quiz-poem" }, words);
}

/**
 * The upper half, in writing or by ear alone. The writing comes back if the voice fails.
 * @param {Card} card
 */
export function upperHalf(card) {
  const listen = listenButton(card, ["upper"]);
  const written = poem(card, ["upper"]);
  const byEar = h("input", { type: "checkbox", checked: recall(BY_EAR) === true });
  async function present() {
    written.hidden = byEar.checked;
    listen.stop();
    if (byEar.checked && !(await listen.play())) written.hidden = false;
  }
  byEar.addEventListener("change", () => {
    remember(BY_EAR, byEar.checked);
    present();
  });
  present();
  const option = h("label", { class: "speech-option" }, byEar, t("quiz.byEar"));
  return [written, h("p", { class: "quiz-tools" }, listen.element, option), listen.note];
}

/**
 * The grabbing card. Those who read no kana get its romaji too.
 * @param {Card} card
 */
export function lowerHalf(card) {
  return [torifuda(card), h("span", { class: language === "ja" && "unseen" }, lines(card, READABLE, ["lower"]))];
}

/**
 * @param {Card[]} cards
 * @param {Half} half the one that each choice shows
 * @param {(chosen: Card) => void} onChoose
 */
export function choiceButtons(cards, half, onChoose) {
  const show = half === "lower" ? lowerHalf : opening;
  return h(
    "div",
    { class: "quiz-choices", "data-half": half, role: "group", "aria-label": t(`quiz.choices.${half}`) },
    cards.map((card) =>
      h("button", { type: "button", class: "quiz-choice", onclick: () => onChoose(card) }, show(card)),
    ),
  );
}

/**
 * The whole poem, with its grabbing card and its hook.
 * @param {Card} card
 */
export function solution(card) {
  const listen = listenButton(card);
  if (recall(BY_EAR) === true) listen.play();
  return [
    poem(card),
    h("div", { class: "quiz-answer" }, torifuda(card), hook(card)),
    h("p", { class: "quiz-tools" }, listen.element),
    listen.note,
  ];
}

/**
 * After a miss, it also names the poem that was chosen.
 * @param {Card} card
 * @param {Card} chosen
 * @param {() => void} next
 * @returns {Screen}
 */
export function verdict(card, chosen, next) {
  const mood = chosen === card ? "right" : "wrong";
  const mistake = chosen !== card && h("p", { class: "hint" }, readable("quiz.belongs"), " ", opening(chosen), "…");
  return {
    title: t(`quiz.${mood}`),
    mood,
    body: [solution(card), mistake],
    actions: [button(readable("quiz.next"), next, "primary")],
  };
}
