/** The checker's page: a game is named, and its verdict takes the place of the forms. */
/** @import { Child } from "../../src/server/web/assets/lib/dom.js" */
import { fill, h } from "../../src/server/web/assets/lib/dom.js";
import { latestOnly } from "../../src/server/web/assets/lib/latest.js";
import { accountView, folded, markOf } from "./account.js";
import { checkRecord, loadCore, MOST_BYTES, playScript } from "./core.js";
import { button, chooser, fields, trustPanel } from "./forms.js";
import { fetchRecord, gameIn } from "./link.js";
import { digitsIn, scriptInLink, scriptOf } from "./typed.js";
import { outcomeOf, recordVerdict, scriptVerdict } from "./verdict.js";
import { currentLanguage, otherLanguage, Refusal, switchLanguage, t } from "./words.js";

/** @typedef {() => Promise<Child[]>} View It is made again for another language. */

const main = h("main");
const latest = latestOnly();
/** @type {View} */
let view = chooserView;
/** @type {File | undefined} a file that the person says they saved themselves */
let ownFile;

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());

/**
 * @param {unknown} error
 * @param {string} [name] of the file
 */
function refusalView(error, name) {
  return h(
    "div",
    { class: "fault", role: "alert", tabindex: -1 },
    name && h("bdi", {}, name),
    h("p", {}, t(error instanceof Refusal ? `refused.${error.code}` : "refused.other")),
    error instanceof Error && error.message && h("p", { lang: "en" }, error.message),
  );
}

/** @param {Child} [refusal] */
async function chooserView(refusal) {
  return [refusal, chooser({ onFile: (file) => show(() => recordView(file)), onLink, onSeed: () => show(seedView) })];
}

const anotherButton = () => button("another", () => show(chooserView));

/**
 * @param {File} file
 * @param {string} [id] of the game that a link named
 * @returns {Promise<Child[]>}
 */
async function recordView(file, id) {
  const onKey = () => show(() => recordView(file, id));
  const onOwn = (/** @type {File | undefined} */ chosen) => ((ownFile = chosen), onKey());
  let check, known;
  try {
    const own = ownFile && (await bytesOf(ownFile));
    known = { key: digitsIn(fields.key, "key"), head: digitsIn(fields.head, "head"), own };
    check = checkRecord(await bytesOf(file), known);
    // A sound record of another game must not pass for the one that was asked for.
    if (id && check.game !== id) throw new Refusal("swapped");
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "record";
    if (code === "record" && /\.jsonl$/i.test(file.name)) return chooserView(refusalView(new Refusal("many")));
    if (code === "record" || code === "swapped") return chooserView(refusalView(error, file.name));
    const refusal = refusalView(error, code === "own" ? ownFile?.name : undefined);
    if (code === "own") ownFile = undefined;
    return [refusal, trustPanel({ own: ownFile, onOwn, onKey }), anotherButton()];
  }
  const { account } = check.explanation;
  const mark = markOf(check);
  const outcome = outcomeOf(check, known);
  return [
    recordVerdict(check, outcome, file.name),
    account && mark && button("toFault", () => document.getElementById("fault")?.focus()),
    anotherButton(),
    trustPanel({ own: ownFile, candidate: !id && check.audit.receipt ? file : undefined, onOwn, onKey }),
    folded(t("report"), h("pre", {}, check.report)),
    ...(account ? accountView(account, mark) : []),
  ];
}

function onLink() {
  /** @type {Promise<Blob> | undefined} asked for once, so that every view is of the same record */
  let fetched;
  show(async () => {
    try {
      const script = scriptInLink(fields.link);
      if (script) return scriptView(script);
      const { id, url } = gameIn(fields.link);
      return await recordView(new File([await (fetched ??= fetchRecord(url))], url), id);
    } catch (error) {
      return chooserView(refusalView(error));
    }
  });
}

/** @param {{seed: string}} script */
function scriptView(script) {
  const account = playScript(script);
  return [scriptVerdict(account, script), anotherButton(), ...accountView(account)];
}

async function seedView() {
  try {
    return scriptView(scriptOf(fields));
  } catch (error) {
    return chooserView(refusalView(error));
  }
}

/**
 * What was on view goes at once, so that no verdict outlasts what it judged.
 * @param {View} next
 */
async function show(next) {
  view = next;
  // A hash belongs to one game, where a key and a saved file serve for many.
  if (next === chooserView) fields.head = "";
  fill(main, h("p", { role: "status" }, t("working")));
  fill(main, await latest(next()));
  scrollTo(0, 0);
  const news = main.querySelector("[tabindex='-1']") ?? document.querySelector("h1");
  /** @type {HTMLElement} */ (news).focus({ preventScroll: true });
}

function showPage() {
  document.documentElement.lang = currentLanguage();
  document.title = t("title");
  const toggle = button("otherLanguage", () => (switchLanguage(), showPage()));
  toggle.lang = otherLanguage();
  fill(document.body, h("header", {}, h("h1", { tabindex: -1 }, t("title")), toggle), main);
  show(view);
}

await loadCore();
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  fields.head = "";
  show(() => recordView(file));
});
showPage();
