/** What is on the table at one moment. The server says what moved, and tells the story. */
/** @import { Rules, Seat, Step, Table, Transfer } from "../api/types.js" */
import { localiseSeats, paragraph, t } from "../i18n/language.js";

/**
 * @typedef {Seat & {kept?: boolean, heldFor?: string}} Chair It is `kept` if it waits for a guest who has left, and
 *   `heldFor` a guest of the game before who has yet to take it.
 */
/** @typedef {Table & {rules: Rules, seats: Chair[], draws: Step[]}} Scene */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * The table before any deck is dealt.
 * @param {Rules} rules
 * @param {Chair[]} seats
 * @returns {Scene}
 */
export function bareScene(rules, seats) {
  const hands = seats.map(() => []);
  return { rules, seats, turn: null, decks: [], hands, pot: [], direction: 1, misses: [], forfeited: [], draws: [] };
}

/**
 * A seat's name as the server's sentences give it, where two of one name are told apart.
 * @param {Pick<Scene, "seats">} scene
 * @param {number} seat
 */
export function seatName({ seats }, seat) {
  const [{ name, heldFor }, number] = [seats[seat], seat + 1];
  if (name === null) return heldFor ?? t("seat.numbered", { number });
  if (seats.filter((other) => other.name === name).length === 1) return localiseSeats(name);
  return t("seat.namesake", { name: localiseSeats(name), number, suffix: SUFFIXES[ORDINALS.select(number)] });
}

/**
 * The server's sentence for a draw, which knows a reserved seat only by its number.
 * @param {Pick<Scene, "seats">} scene
 * @param {Step} step
 */
export function sentenceOf({ seats }, { text }) {
  /** @type {(numbered: string, number: string) => string} */
  function rename(numbered, number) {
    const isSomeonesName = seats.some(({ name }) => name?.includes(numbered));
    return isSomeonesName ? numbered : (seats[Number(number) - 1]?.heldFor ?? numbered);
  }
  return localiseSeats(text.replace(/Player (\d+)/g, rename));
}

/** @param {Scene} scene */
export function directionName({ direction }) {
  return t(direction > 0 ? "board.clockwise" : "board.anticlockwise");
}

/**
 * The latest draw and whose turn follows, for a screen reader.
 * @param {Scene} scene
 */
export function announcement(scene) {
  const told = scene.draws.slice(-1).map((draw) => sentenceOf(scene, draw));
  return paragraph(scene.turn === null ? told : [...told, t("play.next", { name: seatName(scene, scene.turn) })]);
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
function afterStep(scene, step) {
  const drawn = give(lift(scene, step.deck), { to: step.seat, cards: [step.card] });
  const settled = step.transfers.reduce((now, transfer) => give(take(now, transfer), transfer), drawn);
  const direction = step.reversed ? -scene.direction : scene.direction;
  return { ...settled, turn: step.next, direction, draws: [...scene.draws, step] };
}

/**
 * A replay's table after 0, 1, 2… draws. It gives only its last table, so only that marks misses and forfeits.
 * @param {Rules} rules
 * @param {Seat[]} seats
 * @param {{steps: Step[], table: Table}} replay
 */
export function scenesOf(rules, seats, { steps, table }) {
  const decks = table.decks.map((left, deck) => left + steps.filter((step) => step.deck === deck).length);
  /** @type {Scene[]} */
  const scenes = [{ ...bareScene(rules, seats), decks, turn: steps[0]?.seat ?? table.turn }];
  for (const step of steps) scenes.push(afterStep(scenes[scenes.length - 1], step));
  scenes[steps.length] = { ...scenes[steps.length], ...table };
  return scenes;
}
