/** The three ways to name a game to replay. */
/** @import { RuleSet } from "../setup/rule-sets.js" */
import { t } from "../i18n/language.js";
import { field, form, submitButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ruleSelect } from "../setup/rule-sets.js";
import { DEFAULT_PLAYERS, rulesParameter } from "./address.js";

/** @param {Record<string, string>} parameters empty ones are left out */
function go(parameters) {
  location.assign(`/replay?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`);
}

function byGame() {
  const game = h("input", { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const id = () => game.value.match(/(?:\/games\/|game=)([^/?&#\s]+)/)?.[1] ?? game.value.trim();
  return form(
    { class: "panel stack" },
    () => go({ game: id() }),
    h("h2", {}, t("choose.game")),
    h("p", { class: "hint" }, t("choose.gameHint")),
    field(t("choose.gameId"), game),
    submitButton(t("choose.openGame")),
  );
}

/** @param {RuleSet[]} ruleSets */
function bySeed(ruleSets) {
  const seed = h("input", { required: true, autocomplete: "off" });
  const players = h("input", { type: "number", min: 2, max: 50, value: DEFAULT_PLAYERS, required: true });
  const first = h("input", { type: "number", min: 1, max: 50, placeholder: t("setup.byLot") });
  const rules = ruleSelect(ruleSets);
  const draws = h("input", { inputmode: "numeric", autocomplete: "off", placeholder: t("choose.drawsExample") });
  return form(
    { class: "panel stack" },
    () =>
      go({
        seed: seed.value,
        players: players.value,
        rules: rulesParameter(rules.chosen().rules),
        first: first.value && String(first.valueAsNumber - 1),
        draws: draws.value.trim(),
      }),
    h("h2", {}, t("choose.seed")),
    field(t("setup.seed"), seed),
    h("div", { class: "field-pair narrow" }, field(t("choose.players"), players), field(t("choose.first"), first)),
    field(t("setup.rules"), rules.element),
    field(t("ending.draws"), draws),
    submitButton(t("choose.openSeed")),
  );
}

/** @param {(file: File) => void} onFile */
function byFile(onFile) {
  const input = h("input", { type: "file", class: "unseen", accept: ".json,application/json" });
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
 * @param {RuleSet[]} ruleSets
 * @param {(file: File) => void} onFile
 */
export function chooser(ruleSets, onFile) {
  return h("div", { class: "columns" }, h("div", { class: "stack roomy" }, byGame(), byFile(onFile)), bySeed(ruleSets));
}
