/** What is on the table at one moment. The server says what moved; this only keeps count. */
/** @import { Rules, Seat, Step, Transfer } from "../api/types.js" */
import { t } from "../i18n/language.js";

const POEMS = 100;

/** @typedef {Step & {potWasEmpty: boolean, seats: Seat[]}} Draw `seats` has who sat where at the time. */

/**
 * @typedef {object} Scene
 * @property {Rules} rules
 * @property {Seat[]} seats
 * @property {number | null} turn
 * @property {number[]} decks their sizes
 * @property {number[][]} hands
 * @property {number[]} pot
 * @property {Draw[]} draws so far
 */

/**
 * The table before the first card: decks as equal as can be, the larger first.
 * @param {Rules} rules
 * @param {Seat[]} seats
 * @returns {Scene}
 */
export function openingScene(rules, seats) {
  const cards = POEMS + Number(rules.tengu);
  const decks = Array.from({ length: rules.decks }, (_, deck) => Math.ceil((cards - deck) / rules.decks));
  return { rules, seats, turn: null, decks, hands: seats.map(() => []), pot: [], draws: [] };
}

/**
 * @param {Pick<Scene, "seats">} scene
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  return seats[seat].name ?? t("seat.numbered", { number: seat + 1 });
}

/**
 * @param {Scene} scene
 * @param {number | null} owner a seat, or `null` for the pot
 * @param {(pile: number[]) => number[]} change
 * @returns {Scene}
 */
function withPile(scene, owner, change) {
  if (owner === null) return { ...scene, pot: change(scene.pot) };
  return { ...scene, hands: scene.hands.map((hand, seat) => (seat === owner ? change(hand) : hand)) };
}

/** @type {(scene: Scene, deck: number) => Scene} */
export const lift = (scene, deck) => ({
  ...scene,
  decks: scene.decks.map((size, each) => size - Number(each === deck)),
});

/** @type {(scene: Scene, transfer: Transfer) => Scene} */
export const take = (scene, { from, cards }) =>
  withPile(scene, from, (pile) => pile.filter((card) => !cards.includes(card)));

/** @type {(scene: Scene, arrival: Omit<Transfer, "from">) => Scene} */
export const give = (scene, { to, cards }) => withPile(scene, to, (pile) => [...pile, ...cards]);

/**
 * @param {Scene} scene
 * @param {Step} step
 * @returns {Scene}
 */
export function afterStep(scene, step) {
  const drawn = give(lift(scene, step.deck), { to: step.seat, cards: [step.card] });
  const settled = step.transfers.reduce((now, transfer) => give(take(now, transfer), transfer), drawn);
  const draw = { ...step, potWasEmpty: scene.pot.length === 0, seats: scene.seats };
  return { ...settled, turn: step.next, draws: [...scene.draws, draw] };
}

/**
 * A replay's table after 0, 1, 2… draws.
 * @param {Rules} rules
 * @param {Seat[]} seats
 * @param {{steps: Step[], table: {turn: number | null}}} replay
 */
export function scenesOf(rules, seats, { steps, table }) {
  /** @type {Scene[]} */
  const scenes = [{ ...openingScene(rules, seats), turn: steps[0]?.seat ?? table.turn }];
  for (const step of steps) scenes.push(afterStep(scenes[scenes.length - 1], step));
  return scenes;
}

export { announcement } from "./narration.js";
