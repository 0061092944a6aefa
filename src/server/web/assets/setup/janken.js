/** Rock-paper-scissors on one screen: people choose in turn and in secret, dolls at random. */
/** @import { Words } from "../i18n/language.js" */
import { readable } from "../i18n/furigana.js";
import { listOf, t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { button, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";

/** Each beats the next. */
const HANDS = /** @type {const} */ (["rock", "scissors", "paper"]);

/** @typedef {typeof HANDS[number]} Hand */
/** @typedef {{name?: string, role: string}} Contender */

/** @param {Hand} hand */
const picture = (hand) => h("img", { src: served(`/assets/art/${hand}.svg`), alt: "" });

/**
 * The hand that goes through, if any. A crowd nearly always shows all three, which would be a tie
 * for ever, so then only the rarest hands count.
 * @param {Hand[]} shown
 */
function winningHand(shown) {
  const counts = HANDS.map((hand) => shown.filter((each) => each === hand).length);
  const rarest = Math.min(...counts);
  const counted = HANDS.filter((_, index) => (rarest > 0 ? counts[index] === rarest : counts[index] > 0));
  if (counted.length === 1) return rarest > 0 ? counted[0] : undefined;
  if (counted.length === HANDS.length) return undefined;
  return counted.find((hand) => counted.includes(HANDS[(HANDS.indexOf(hand) + 1) % HANDS.length]));
}

/**
 * Shows a question with its answers as buttons.
 * @template T
 * @param {HTMLElement} panel
 * @param {Words} question
 * @param {(answer: (value: T) => void) => HTMLElement[]} contents
 * @returns {Promise<T>}
 */
function ask(panel, question, contents) {
  return new Promise((resolve) => {
    // The focus goes to the question, where it cannot give away the last player's choice.
    const heading = h("p", { class: "janken-question", tabindex: -1 }, readable(...question));
    fill(panel, heading, contents(resolve));
    heading.focus();
  });
}

/** The hands from a random one on, so that where the pointer was left says nothing of the last choice. */
function rotatedHands() {
  const start = Math.floor(Math.random() * HANDS.length);
  return [...HANDS.slice(start), ...HANDS.slice(0, start)];
}

/**
 * @param {HTMLElement} panel
 * @param {Contender} contender
 * @returns {Promise<Hand>}
 */
async function chooseHand(panel, { name = "", role }) {
  if (role === "doll") return rotatedHands()[0];
  return ask(panel, ["janken.choose", { name }], (answer) => [
    h(
      "div",
      { class: "janken-hands" },
      rotatedHands().map((hand) => button([picture(hand), t(`janken.${hand}`)], () => answer(hand))),
    ),
  ]);
}

/**
 * @param {HTMLElement} panel
 * @param {Contender[]} contenders
 * @returns {Promise<Contender[]>} those still in
 */
async function playRound(panel, contenders) {
  /** @type {Hand[]} */
  const shown = [];
  for (const contender of contenders) shown.push(await chooseHand(panel, contender));
  const winning = winningHand(shown);
  const through = contenders.filter((_, index) => !winning || shown[index] === winning);
  const names = listOf(through.map(({ name = "" }) => name));
  const reveal = contenders.map(({ name }, index) =>
    h(
      "li",
      { class: shown[index] === winning && "through" },
      picture(shown[index]),
      h("bdi", {}, name),
      h("small", {}, t(`janken.${shown[index]}`)),
    ),
  );
  const settled = through.length === 1;
  const outcome = winning ? (settled ? "janken.first" : "janken.through") : "janken.tie";
  return ask(panel, [outcome, { names }], (answer) => [
    h("ul", { class: "janken-hands" }, reveal),
    button(readable(settled ? "setup.start" : "janken.again"), () => answer(through), "primary"),
  ]);
}

/**
 * @param {Contender[]} seats
 * @returns {Promise<number | null>} the winner's seat, or `null` if the dialog is closed first
 */
export function playJanken(seats) {
  const panel = h("div", { class: "stack" });
  const dialog = openDialog(
    t("janken.title"),
    "stack insistent",
    h("h2", {}, t("janken.title")),
    panel,
    h("p", { class: "hint" }, t("janken.hint")),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(null));
    void (async () => {
      let contenders = seats;
      while (contenders.length > 1) contenders = await playRound(panel, contenders);
      resolve(seats.indexOf(contenders[0]));
      dialog.close();
    })();
  });
}
