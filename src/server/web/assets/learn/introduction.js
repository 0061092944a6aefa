/** A poem as a lesson first shows it: the picture, the sound, the hook and the meaning. */
/** @import { Card } from "../api/types.js" */
import { cardFace, torifuda } from "../cards/face.js";
import { listenButton } from "../cards/speech.js";
import { hook, meaning, withReading } from "../cards/verses.js";
import { language, t } from "../i18n/language.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { poem } from "./question-parts.js";

const ALOUD = "lesson-aloud";

/** @param {Card} card */
export function introduction(card) {
  const listen = listenButton(card);
  const aloud = h("input", { type: "checkbox", checked: recall(ALOUD) !== false });
  aloud.addEventListener("change", () => {
    remember(ALOUD, aloud.checked);
    if (aloud.checked) listen.play();
    else listen.stop();
  });
  if (aloud.checked) listen.play();
  const poet = h("b", {}, language === "ja" ? card.ruby.poet.map(withReading) : card.poet_romaji);
  const option = h("label", { class: "speech-option" }, aloud, t("speech.option"));
  return [
    h("div", { class: "lesson-card" }, cardFace(card), torifuda(card), h("p", {}, poet, listen.element)),
    poem(card),
    hook(card),
    meaning(card),
    option,
    listen.note,
  ];
}
