/** Rock-paper-scissors on one screen: people choose in turn and in secret, dolls at random. */
import { listOf, t } from "../i18n/language.js";
import { button, isRepeat, openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";

/** Each beats the next. */
const HANDS = /** @type {const} */ (["rock", "scissors", "paper"]);

/** @typedef {typeof HANDS[number]} Hand */
/** @typedef {{seat: number, name: string, isDoll: boolean}} Contender */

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
 * @param {string} question
 * @param {(answer: (value: T) => void) => HTMLElement[]} contents
 * @returns {Promise<T>}
 */
function ask(panel, question, contents) {
  return new Promise((resolve) => {
    // The focus goes to the question, where it cannot give away the last player's choice.
    const heading = h("p", { class: "janken-question", tabindex: -1 }, question);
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
async function chooseHand(panel, { name, isDoll }) {
  if (isDoll) return rotatedHands()[0];
  return ask(panel, t("janken.choose", { name }), (answer) => [
    h(
      "div",
      { class: "janken-hands" },
      rotatedHands().map((hand) =>
        button([icon(hand), t(`janken.${hand}`)], (click) => isRepeat(click) || answer(hand)),
      ),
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
  const names = listOf(through.map(({ name }) => name));
  const reveal = contenders.map(({ name }, index) =>
    h(
      "li",
      { class: shown[index] === winning && "through" },
      icon(shown[index]),
      h("bdi", {}, name),
      h("small", {}, t(`janken.${shown[index]}`)),
    ),
  );
  const settled = through.length === 1;
  const outcome = winning ? t(settled ? "janken.first" : "janken.through", { names }) : t("janken.tie");
  return ask(panel, outcome, (answer) => [
    h("ul", { class: "janken-hands" }, reveal),
    button(t(settled ? "setup.start" : "janken.again"), (click) => isRepeat(click) || answer(through), "primary"),
  ]);
}

/**
 * @param {Contender[]} contenders
 * @returns {Promise<number | null>} the winner's seat, or `null` if the dialog is closed first
 */
export function playJanken(contenders) {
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
      while (contenders.length > 1) contenders = await playRound(panel, contenders);
      resolve(contenders[0].seat);
      dialog.close();
    })();
  });
}
