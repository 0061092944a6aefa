/** What a draw did, in the server's words. */
/** @import { Step } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
import { cardOf } from "../cards/catalogue.js";
import { anyOf, ruby, withFurigana } from "../i18n/furigana.js";
import { language } from "../i18n/language.js";
import { sentenceOf } from "./scene.js";

/**
 * In Japanese, the poet has the catalogue's furigana, and the players' names have none.
 * @param {Pick<Scene, "seats">} scene
 * @param {Step} step
 */
export function storyOf({ seats }, step) {
  const sentence = sentenceOf({ seats }, step);
  if (language !== "ja") return [sentence];
  const card = cardOf(step.card);
  const poet = card.ruby.poet.map(({ text, reading }) => (reading ? ruby(text, reading) : text));
  const names = seats.map(({ name, heldFor }) => name ?? heldFor ?? "").filter((name) => /\p{Script=Han}/u.test(name));
  const parts = sentence.split(anyOf([card.poet, ...names]));
  return parts.flatMap((part, index) => (index % 2 === 0 ? withFurigana(part) : part === card.poet ? poet : part));
}
