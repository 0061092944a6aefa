/** The ways to name a game, and to say what one knows of it. */
/** @import { Attributes, Child } from "../../src/server/web/assets/lib/dom.js" */
/** @import { Phrase } from "./words.js" */
import { h } from "../../src/server/web/assets/lib/dom.js";
import { folded } from "./account.js";
import { readyRules } from "./core.js";
import { isPhrase, t } from "./words.js";

const PACKS = ["blue", "pink", "yellow", "green", "orange"];
const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

/** What is in each field. The forms are made again for each verdict and language, and this outlasts them. */
export const fields = {
  link: "",
  key: "",
  head: "",
  seed: "",
  players: "",
  first: "",
  rules: "obousan",
  pack: "",
  length: "",
  draws: "",
};

/**
 * @param {keyof typeof fields} name
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
function labelled(name, control) {
  Object.assign(control, { name, value: fields[name], oninput: () => (fields[name] = control.value) });
  return h("label", {}, h("span", {}, t(`field.${name}`)), control);
}

/** @type {(name: keyof typeof fields, attributes?: Attributes) => HTMLElement} */
const textField = (name, attributes) => labelled(name, h("input", { ...VERBATIM, ...attributes }));

/** @type {(name: keyof typeof fields, choices: string[][]) => HTMLElement} */
const choiceField = (name, choices) =>
  labelled(name, h("select", {}, ...choices.map(([value, title]) => h("option", { value }, title))));

/**
 * @param {"record" | "own"} name
 * @param {(file: File) => void} onFile
 */
function fileButton(name, onFile) {
  const input = h("input", { type: "file", name, class: "unseen" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
    // Otherwise choosing the same file again, perhaps mended, would not count as a change.
    input.value = "";
  });
  return h("label", { class: name === "record" ? "button primary" : "button" }, input, t(`choose.${name}`));
}

/** @type {(action: Phrase, onclick: () => void) => HTMLElement} */
export const button = (action, onclick) => h("button", { type: "button", onclick }, t(action));

/** @type {(action: Phrase, onSubmit: () => void, ...children: Child[]) => HTMLElement} */
function form(action, onSubmit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), onSubmit());
  return h("form", { onsubmit }, ...children, h("button", {}, t(action)));
}

/** @param {string} name */
function presetTitle(name) {
  const phrase = `preset.${name}`;
  return isPhrase(phrase) ? t(phrase) : name;
}

/** @param {{onFile: (file: File) => void, onLink: () => void, onSeed: () => void}} listeners */
export function chooser({ onFile, onLink, onSeed }) {
  const ready = readyRules().map(([name, title]) => [name, title ?? presetTitle(name)]);
  const [packs, rules] = [true, false].map((isPack) => ready.filter(([name]) => PACKS.includes(name) === isPack));
  const seedForm = form(
    "choose.seed",
    onSeed,
    textField("seed", { required: true }),
    textField("players", { required: true }),
    textField("first"),
    choiceField("rules", rules),
    choiceField("pack", [["", t("pack.all")], ...packs]),
    textField("length", { inputmode: "numeric" }),
    textField("draws", { inputmode: "numeric" }),
  );
  const bySeed = folded(t("choose.bySeed"), seedForm);
  bySeed.toggleAttribute("open", fields.seed !== "");
  return h(
    "section",
    {},
    h("p", {}, t("intro")),
    fileButton("record", onFile),
    h("p", { class: "hint" }, t("choose.private")),
    form("choose.link", onLink, textField("link", { required: true, inputmode: "url" })),
    bySeed,
  );
}

/** @param {(isOwn: boolean) => void} onAnswer */
export function ownQuestion(onAnswer) {
  const answers = [button("own.yes", () => onAnswer(true)), button("own.no", () => onAnswer(false))];
  const question = h("p", { class: "lead", id: "question" }, t("own.question"));
  return h("div", { class: "question", role: "group", "aria-labelledby": question.id }, question, answers);
}

/** @param {() => void} onCheck */
export const keyForm = (onCheck) => form("trust.check", onCheck, textField("key"));

/**
 * @param {object} options
 * @param {boolean} options.asksForKey unless the verdict does
 * @param {string} [options.own] the name of the file that is trusted now
 * @param {(file: File) => void} options.onOwn
 * @param {() => void} options.onForget
 * @param {() => void} options.onCheck
 */
export function trustPanel({ asksForKey, own, onOwn, onForget, onCheck }) {
  const byHash = folded(t("trust.byHash"), form("trust.check", onCheck, textField("head")));
  byHash.toggleAttribute("open", fields.head !== "");
  const byFile =
    own === undefined
      ? [h("p", {}, t("trust.why")), fileButton("own", onOwn)]
      : [h("p", {}, t("own.chosen"), h("bdi", {}, own)), button("own.forget", onForget)];
  return h("section", {}, h("h2", {}, t("trust")), asksForKey && keyForm(onCheck), byFile, byHash);
}
