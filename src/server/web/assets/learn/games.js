/** Games with the poems that are being learnt, and the way back from one to its lesson. */
/** @import { Card } from "../api/types.js" */
/** @import { SetName } from "./sets.js" */
import { allPoems } from "../cards/catalogue.js";
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { hostGame } from "../setup/host.js";
import { byUrgency } from "./memory.js";
import { readProgress } from "./progress.js";
import { shuffled } from "./questions.js";
import { poemsIn } from "./sets.js";

const MOST_POEMS = 20;
/** With the Tengu, that is five turns each for three players. */
const FEWEST_IN_A_REWARD = 14;
const MOST_DECKS = 5;
/** Holds the poems of the last reward game, and the lesson that it came from. */
const REWARD = "lesson-reward";

/** @param {number[]} pack */
const nameOf = (pack) => [...pack].sort((a, b) => a - b).join();

/** @param {Card[]} poems */
const mostUrgent = (poems) => byUrgency(poems, readProgress().progress).slice(0, MOST_POEMS);

/** @param {Card[]} poems */
export const playWithDolls = (poems) => playPack(mostUrgent(poems).map((card) => card.number));

/**
 * A round has too few poems for a game, so the rest of its set joins them, and then any others.
 * @param {Card[]} poems
 * @param {SetName} lesson
 * @param {() => void} onMade
 */
export function playReward(poems, lesson, onMade) {
  const own = mostUrgent(poems);
  const cards = new Set([...own, ...poemsIn(lesson), ...shuffled(allPoems(), Math.random)]);
  const pack = [...cards].slice(0, Math.max(own.length, FEWEST_IN_A_REWARD)).map((card) => card.number);
  return playPack(pack, () => {
    remember(REWARD, { lesson, pack: nameOf(pack) });
    onMade();
  });
}

/**
 * @param {number[]} pack
 * @param {() => void} [onMade]
 */
function playPack(pack, onMade) {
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
    onMade,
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
