/** What a draw did, in the server's words. */
/** @import { Step } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */
import { cardOf } from "../cards/catalogue.js";
import { anyOf, ruby, withFurigana } from "../i18n/furigana.js";
import { language } from "../i18n/language.js";
import { sentenceOf } from "./scene.js";

/** Where a sentence has a player's name. A player may be called 一 or 姫, which the game's own words hold too. */
const [BEFORE, AFTER] = [String.raw`(?<!の|のは|[\p{Script=Han}\d])`, "(?=[がはと、（]|から|の番)"];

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
  /** @param {string} words with no player's name in them */
  const gloss = (words) => words.split(anyOf([card.poet])).flatMap((part, at) => (at % 2 ? poet : withFurigana(part)));
  const parts = names.length > 0 ? sentence.split(new RegExp(BEFORE + anyOf(names).source + AFTER, "u")) : [sentence];
  return parts.flatMap((part, index) => (index % 2 === 0 ? gloss(part) : part));
}
