/** The three ways to name a game to replay. */
/** @import { Shelf } from "../setup/rule-sets.js" */
import { findGame } from "../api/routes.js";
import { t } from "../i18n/language.js";
import { replayQueryIn, served } from "../lib/addresses.js";
import { field, form, submitButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { createRulePicker } from "../setup/rule-picker.js";
import { seatName } from "../table/scene.js";
import { DEFAULT_PLAYERS, namesIn, picksIn } from "./address.js";
import { filmOfQuery } from "./film.js";

const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

/**
 * A form that leaves for a replay only once it is known to open, so that a mistake can be mended in place.
 * @param {string} action
 * @param {() => URLSearchParams | Promise<URLSearchParams>} readQuery
 * @param {...HTMLElement} children
 */
function replayForm(action, readQuery, ...children) {
  const problem = problemLine();
  async function go() {
    const query = await readQuery();
    await filmOfQuery(query);
    location.assign(served(`/replay?${query}`));
  }
  return form({ class: "panel stack" }, () => problem.attempt(go), children, problem.element, submitButton(action));
}

/** @param {URLSearchParams} tried */
function byGame(tried) {
  const game = h("input", { ...VERBATIM, required: true, value: tried.get("game") });
  return replayForm(
    t("choose.openGame"),
    async () => replayQueryIn(game.value) || new URLSearchParams({ game: await findGame(game.value) }),
    h("h2", {}, t("choose.game")),
    h("p", { class: "hint" }, t("choose.gameHint")),
    field(t("choose.gameId"), game),
  );
}

/**
 * The first seat is picked by its player's name, so nobody needs to know how seats are counted.
 * @param {HTMLInputElement} players
 * @param {string | null} tried
 */
function firstSelect(players, tried) {
  const first = h("select");
  /** @param {string | null} chosen */
  function list(chosen) {
    const seats = namesIn(players.value).map((name) => ({ name, role: /** @type {const} */ ("player") }));
    const options = seats.map(
      (_, seat) => new Option(seatName({ seats }, seat), String(seat), false, String(seat) === chosen),
    );
    fill(first, new Option(t("setup.byLot"), ""), options);
  }
  players.addEventListener("input", () => list(first.value));
  list(tried);
  return first;
}

/**
 * @param {Shelf} shelf
 * @param {URLSearchParams} tried
 */
function bySeed(shelf, tried) {
  const seed = h("input", { ...VERBATIM, required: true, maxlength: 256, value: tried.get("seed") });
  const players = h("input", {
    autocomplete: "off",
    required: true,
    value: tried.getAll("name").join(", ") || tried.get("players") || DEFAULT_PLAYERS,
  });
  const first = firstSelect(players, tried.get("first"));
  const rules = createRulePicker(shelf, picksIn(tried));
  const draws = h("input", {
    ...VERBATIM,
    inputmode: "numeric",
    placeholder: t("choose.drawsExample"),
    value: tried.get("draws"),
  });

  function readQuery() {
    const parameters = {
      seed: seed.value,
      players: players.value,
      ...rules.picks(),
      first: first.value,
      draws: draws.value.trim(),
    };
    return new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  }

  return replayForm(
    t("choose.openSeed"),
    readQuery,
    h("h2", {}, t("choose.seed")),
    field(t("setup.seed"), seed),
    field(t("choose.players"), players),
    field(t("setup.first"), first),
    h("div", { class: "choices" }, rules.element),
    field(t("choose.draws"), draws),
  );
}

/** @param {(file: File) => void} onFile */
function byFile(onFile) {
  const input = h("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    // Otherwise choosing the same file again, perhaps mended, would not count as a change.
    input.value = "";
  });
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("choose.file")),
    h("p", { class: "hint" }, t("choose.fileHint")),
    h("label", { class: "drop-zone" }, input, t("choose.drop")),
  );
}

/**
 * @param {Shelf} shelf
 * @param {URLSearchParams} tried a link that did not open, to fill the forms with
 * @param {(file: File) => void} onFile
 */
export function chooser(shelf, tried, onFile) {
  const stored = h("div", { class: "stack roomy" }, byGame(tried), byFile(onFile));
  return h("div", { class: "columns" }, stored, bySeed(shelf, tried));
}
