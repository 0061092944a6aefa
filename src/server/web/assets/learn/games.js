/** Games with the poems that are being learnt, and the way back from one to its lesson. */
/** @import { Card } from "../api/types.js" */
/** @import { SetName } from "./sets.js" */
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { hostGame } from "../setup/host.js";
import { byUrgency } from "./memory.js";
import { readProgress } from "./progress.js";

const MOST_POEMS = 20;
const MOST_DECKS = 5;
/** Holds the poems of the last reward game, and the lesson that it came from. */
const REWARD = "lesson-reward";

/** @param {number[]} pack */
const nameOf = (pack) => [...pack].sort((a, b) => a - b).join();

/**
 * @param {Card[]} poems
 * @param {SetName} [lesson] the one whose reward this is
 */
export function playWithDolls(poems, lesson) {
  const chosen = byUrgency(poems, readProgress().progress).slice(0, MOST_POEMS);
  const pack = chosen.map((card) => card.number);
  const dolls = t("setup.dollNames").split(" ").slice(0, 2);
  return hostGame(
    {
      players: [
        { role: "player", name: recall("name") || t("seat.numbered", { number: 1 }) },
        ...dolls.map((name) => ({ name, role: /** @type {const} */ ("doll") })),
      ],
      rules: { pack, decks: Math.min(MOST_DECKS, pack.length) },
      first: 0,
    },
    () => lesson && remember(REWARD, { lesson, pack: nameOf(pack) }),
  );
}

/**
 * For the ending of a game: a link to the rest of the lesson, if the game was a reward or the rematch of one.
 * @param {number[]} [pack] the game's
 */
export function lessonLink(pack = []) {
  const reward = recall(REWARD);
  if (reward?.pack !== nameOf(pack)) return null;
  const href = served(`/poems?${new URLSearchParams({ learn: reward.lesson })}`);
  return h("a", { class: "button primary", href }, t("lesson.continue"));
}
