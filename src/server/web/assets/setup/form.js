/** The new-game form. As it first opens, one click starts a game against two dolls. */
/** @import { WantedRules } from "../api/types.js" */
/** @import { Phrase } from "../i18n/language.js" */
/** @import { Shelf } from "./rule-sets.js" */
import { Problem } from "../api/client.js";
import { dollNote } from "../game/terms.js";
import { listOf, t } from "../i18n/language.js";
import { changed, field, form, select, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { remember } from "../lib/storage.js";
import { hasGuests, playersOf, roleOf } from "./chairs.js";
import { recallDraft, rememberDraft } from "./draft.js";
import { hostGame } from "./host.js";
import { playJanken } from "./janken.js";
import { createRulePicker, wantedRules } from "./rule-picker.js";
import { createSeatEditor } from "./seat-editor.js";

const TURN_SECONDS = [10, 20, 30, 60];
/** Where the style sheet has room for the whole form beside the welcome. */
const WIDE_SCREEN = "(width >= 56rem)";

/** @param {string} [chosen] */
function clockSelect(chosen) {
  /** @type {[string, string][]} */
  const limits = TURN_SECONDS.map((count) => [String(count), t("clock.seconds", { count })]);
  return select([["", t("setup.noClock")], ...limits], chosen);
}

/** @param {string} [chosen] */
function firstSelect(chosen) {
  return select(
    [
      ["", t("setup.byLot")],
      ["janken", t("janken.title")],
      ["0", t("setup.firstSeat")],
    ],
    chosen,
  );
}

/**
 * @param {Shelf} shelf
 * @param {(rules: WantedRules) => void} onRules
 */
export function newGameForm(shelf, onRules) {
  const { seating, ...draft } = recallDraft();
  const problem = problemLine();
  const rules = createRulePicker(shelf, draft.picks ?? {});
  const first = firstSelect(draft.first);
  const janken = first.options[1];
  const clock = clockSelect(draft.clock);
  const seed = h("input", {
    value: draft.seed,
    maxlength: 256,
    autocomplete: "off",
    autocapitalize: "none",
    placeholder: t("setup.seedExample"),
  });
  const seedField = field(t("setup.seed"), seed);
  const seedHint = h("p", { class: "hint" });
  const submit = submitButton("");
  const company = h("p", { class: "company" });
  const chosen = h("p", { class: "hint chosen" });
  const dolls = dollNote();
  /** @type {{players: string, seat: number | null} | undefined} kept, so that a Start that fails does not undo it */
  let jankenWon;
  const seats = createSeatEditor(seating, () => {
    const players = playersOf(seating);
    company.textContent = listOf(players.map(({ name }) => name ?? t("role.open")));
    dolls.hidden = players.every(({ role }) => role !== "doll");
    // Whoever picks a seed could know every card, which guests should not have to put up with.
    seedField.hidden = hasGuests(seating);
    seedHint.textContent = t(hasGuests(seating) ? "setup.sealedForGuests" : "setup.seedHint");
    janken.disabled = hasGuests(seating);
    if (janken.disabled && janken.selected) first.value = "";
    submit.textContent = t(hasGuests(seating) ? "setup.open" : "setup.start");
  });

  function keepDraft() {
    rememberDraft({ seating, picks: rules.picks(), first: first.value, clock: clock.value, seed: seed.value });
    showChosen();
  }

  /** The choices may be folded away, and remembered from another day. */
  function showChosen() {
    /** @type {(label: Phrase, values: string[]) => string[]} */
    const labelled = (label, values) => values.map((value) => t("setup.chosen", { label: t(label), value }));
    const seeds = seedField.hidden || !seed.value.trim() ? [] : [seed.value];
    const choices = [
      ...rules.changes(),
      ...labelled("setup.first", changed(first)),
      ...labelled("setup.clock", changed(clock)),
      ...labelled("setup.seed", seeds),
    ];
    chosen.textContent = choices.join(" · ");
    chosen.hidden = choices.length === 0;
  }

  function showRules() {
    seats.requireAtLeast(rules.fewestSeats());
    onRules(wantedRules(rules.picks()));
  }

  /** @returns {Promise<number | undefined | null>} `undefined` for the lot, `null` to call the game off */
  async function settleFirst() {
    if (!janken.selected) return first.value ? Number(first.value) : undefined;
    const players = JSON.stringify(playersOf(seating));
    if (jankenWon?.players !== players || jankenWon.seat === null)
      jankenWon = { players, seat: await playJanken(playersOf(seating)) };
    return jankenWon.seat;
  }

  /** The next game is for the same people, but must not have the same deal, or the same winner of janken. */
  function forgetChances() {
    jankenWon = undefined;
    seed.value = "";
    keepDraft();
  }

  async function create() {
    submit.before(problem.element);
    const firstSeat = await settleFirst();
    if (firstSeat === null) return;
    const [own] = seating.chairs;
    remember("name", (roleOf(seating, own) === "player" && own.name) || null);
    const settings = {
      players: playersOf(seating),
      rules: wantedRules(rules.picks()),
      first: firstSeat,
      seed: hasGuests(seating) ? undefined : seed.value.trim() || undefined,
      turn_seconds: Number(clock.value) || undefined,
    };
    await hostGame(settings, forgetChances).catch(placeError);
  }

  /** @param {unknown} error which is shown at the name that caused it, if one did */
  function placeError(error) {
    const seat = error instanceof Problem && error.pointer.match(/^\/players\/(\d+)/)?.[1];
    if (seat) {
      fold.open = true;
      seats.point(Number(seat), problem.element);
    }
    throw error;
  }

  rules.element.addEventListener("change", showRules);
  showRules();
  showChosen();
  const choices = [
    h("div", { class: "choices" }, field(t("setup.first"), first), rules.element),
    h(
      "details",
      { open: Boolean(clock.value || seed.value) },
      h("summary", {}, t("setup.more")),
      h("div", { class: "field-pair" }, field(t("setup.clock"), clock), seedField),
      seedHint,
    ),
  ];
  const fold = h("details", {}, h("summary", {}, t("setup.choices")));
  const isWide = matchMedia(WIDE_SCREEN).matches;
  if (!isWide) fold.append(h("div", { class: "stack" }, seats.element, choices));
  return form(
    { class: "panel stack new-game", oninput: keepDraft, onchange: keepDraft, onclick: keepDraft },
    () => problem.attempt(create),
    h("h2", { class: !isWide && "unseen" }, t("setup.title")),
    isWide ? [seats.element, dolls, ...choices, submit] : [company, chosen, submit, dolls, fold],
  );
}
