/** What a quiz asks, and which wrong cards lie beside the right one. */
/** @import { Card } from "../api/types.js" */
/** @import { Progress } from "./memory.js" */
import { byUrgency } from "./memory.js";

/** About a minute's worth. There is no clock, which would shut out slow readers. */
const QUESTIONS = 7;
const CHOICES = 4;

/**
 * @template T
 * @param {T[]} items
 * @param {() => number} random
 */
export function shuffled(items, random) {
  const lots = items.map((item) => ({ item, lot: random() }));
  return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/**
 * A wrong card from outside the poems at hand can be ruled out without knowing the poem, so a later group is drawn on
 * only when the earlier ones run out.
 * @param {Card} card
 * @param {Card[][]} groups
 * @param {() => number} random
 */
export function choicesFor(card, groups, random) {
  const choices = new Set([card, ...groups.flatMap((group) => shuffled(group, random))]);
  return shuffled([...choices].slice(0, CHOICES), random);
}

/**
 * Players mix up poems that open alike.
 * @param {Card} card
 * @param {Card[]} poems
 * @returns {Card[]} the one that opens most like it, if any does
 */
function twinOf(card, poems) {
  /** @param {Card} other */
  const shared = (other) => [...(card.kimariji ?? "")].findIndex((kana, index) => kana !== other.kimariji?.[index]);
  const alike = poems.filter((other) => shared(other) > 0);
  return alike.sort((a, b) => shared(b) - shared(a)).slice(0, 1);
}

/**
 * @param {Card[]} poems those to ask from
 * @param {Card[]} all the hundred
 * @param {Progress} progress
 */
export function quizQuestions(poems, all, progress, random = Math.random) {
  const mixed = shuffled(poems, random);
  const met = all.filter(({ number }) => progress[number]);
  const asked = byUrgency(mixed, progress).slice(0, QUESTIONS);
  return asked.map((card) => ({ card, choices: choicesFor(card, [twinOf(card, mixed), poems, met, all], random) }));
}
