/** The three ways to name a game to replay. */
/** @import { Shelf } from "../setup/rule-sets.js" */
import { Problem } from "../api/client.js";
import { t } from "../i18n/language.js";
import { gameIdIn, replayQueryIn } from "../lib/addresses.js";
import { field, form, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { problemLine } from "../lib/problems.js";
import { createRulePicker } from "../setup/rule-picker.js";
import { DEFAULT_PLAYERS, namesIn, picksIn } from "./address.js";
import { filmOfQuery } from "./film.js";

const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

/**
 * A form that leaves for a replay only once it is known to open, so that a mistake can be mended in place.
 * @param {string} action
 * @param {() => URLSearchParams} readQuery
 * @param {...HTMLElement} children
 */
function replayForm(action, readQuery, ...children) {
  const problem = problemLine();
  async function go() {
    const query = readQuery();
    await filmOfQuery(query);
    location.assign(`/replay?${query}`);
  }
  return form({ class: "panel stack" }, () => problem.attempt(go), children, problem.element, submitButton(action));
}

/** @param {URLSearchParams} tried */
function byGame(tried) {
  const game = h("input", { ...VERBATIM, required: true, value: tried.get("game") });
  return replayForm(
    t("choose.openGame"),
    () => replayQueryIn(game.value) || new URLSearchParams({ game: gameIdIn(game.value) ?? game.value.trim() }),
    h("h2", {}, t("choose.game")),
    h("p", { class: "hint" }, t("choose.gameHint")),
    field(t("choose.gameId"), game),
  );
}

/**
 * A seat as the API counts it, from its player's name or its number from 1.
 * @param {string} typed
 * @param {string[]} names
 */
function firstSeat(typed, names) {
  if (!typed) return "";
  const seat = names.includes(typed) ? names.indexOf(typed) : Number(typed.normalize("NFKC")) - 1;
  if (!(seat in names)) throw new Problem("no_such_seat");
  return String(seat);
}

/**
 * @param {Shelf} shelf
 * @param {URLSearchParams} tried
 */
function bySeed(shelf, tried) {
  const triedFirst = parseInt(tried.get("first") ?? "");
  const seed = h("input", { ...VERBATIM, required: true, maxlength: 256, value: tried.get("seed") });
  const players = h("input", {
    autocomplete: "off",
    required: true,
    value: tried.getAll("name").join(", ") || tried.get("players") || DEFAULT_PLAYERS,
  });
  const first = h("input", { autocomplete: "off", placeholder: t("setup.byLot"), value: triedFirst + 1 || null });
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
      first: firstSeat(first.value.trim(), namesIn(players.value)),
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
    field(t("choose.first"), first),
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
