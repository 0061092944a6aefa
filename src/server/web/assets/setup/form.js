/** The new-game form. As it first opens, one click starts a game against two dolls. */
/** @import { WantedRules } from "../api/types.js" */
/** @import { Shelf } from "./rule-sets.js" */
import { Problem } from "../api/client.js";
import { dollNote } from "../game/terms.js";
import { listOf, t } from "../i18n/language.js";
import { field, form, select, submitButton } from "../lib/controls.js";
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
  const dolls = dollNote();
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
  }

  function showRules() {
    seats.requireAtLeast(rules.fewestSeats());
    onRules(wantedRules(rules.picks()));
  }

  /** @returns {Promise<number | undefined | null>} `undefined` for the lot, `null` to call the game off */
  async function settleFirst() {
    if (!janken.selected) return first.value ? Number(first.value) : undefined;
    return playJanken(playersOf(seating));
  }

  /** The next game is for the same people, but must not have the same deal. */
  function forgetSeed() {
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
    await hostGame(settings, forgetSeed).catch(placeError);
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
    isWide ? [seats.element, dolls, ...choices, submit] : [company, submit, dolls, fold],
  );
}
