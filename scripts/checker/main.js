/** The checker's page: a game is named, and its verdict takes the place of the forms. */
/** @import { Child } from "../../src/server/web/assets/lib/dom.js" */
import { fill, h } from "../../src/server/web/assets/lib/dom.js";
import { latestOnly } from "../../src/server/web/assets/lib/latest.js";
import { accountView, folded, markOf, otherHistoryView } from "./account.js";
import { checkRecord, loadCore, MOST_BYTES, playScript } from "./core.js";
import { button, chooser, fields, keyForm, ownQuestion, trustPanel } from "./forms.js";
import { fetchRecord, gameIn } from "./link.js";
import { digitsIn, scriptInLink, scriptOf } from "./typed.js";
import { outcomeOf, recordVerdict, scriptVerdict, UNSETTLED } from "./verdict.js";
import { currentLanguage, isPhrase, otherLanguage, Refusal, setLanguage, t } from "./words.js";

/** @typedef {{name: string, bytes: Uint8Array}} Given A file, as it was read. */
/** @typedef {Given & {id?: string, isSent?: boolean}} Judged `id` is of the game that a link named. */

/**
 * What is being checked. It is kept with the page's entry in the history, so that it outlasts a reload.
 * @typedef {object} Inquiry
 * @property {Judged | "seed" | "link"} [subject] a record, or else the fields that hold a script
 * @property {Given} [own] a file that the person says they downloaded from a game's page
 */

const main = h("main");
const latest = latestOnly();
/** @type {Inquiry} */
let inquiry = history.state?.inquiry ?? {};

/** @type {(file: Blob, name: string) => Promise<Given>} */
const given = async (file, name) => ({ name, bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) });

/**
 * Our own words for a mistake in the seed's form, counting from 1.
 * @param {Refusal} refusal
 */
function mistakeIn({ code, pointer }) {
  const [, member, part = ""] = pointer.split("/");
  const isItem = /^\d+$/.test(part);
  const phrase = [`mistake.${member}.${isItem ? "item" : part}`, `mistake.${member}`].find(isPhrase);
  return code === "script" && phrase && t(phrase, { number: Number(part) + 1 });
}

/**
 * @param {unknown} error
 * @param {string} [name] of the file
 */
function refusalView(error, name) {
  const mistake = error instanceof Refusal && mistakeIn(error);
  return h(
    "div",
    { class: "fault", role: "alert", tabindex: -1 },
    name && h("bdi", {}, name),
    h("p", {}, mistake || t(error instanceof Refusal ? `refused.${error.code}` : "refused.other")),
    !mistake && error instanceof Error && error.message && h("p", { lang: "en" }, error.message),
  );
}

/** @param {File} file */
function onFile(file) {
  // A hash belongs to one game, where a key and a saved file serve for many.
  fields.head = "";
  change(async () => ({ subject: await given(file, file.name) }));
}

function onLink() {
  change(async () => {
    if (scriptInLink(fields.link)) return { subject: "link" };
    const { id, url } = gameIn(fields.link);
    return { subject: { ...(await given(await fetchRecord(url), url)), id } };
  });
}

/** @param {Child} [refusal] */
function chooserView(refusal) {
  return [refusal, chooser({ onFile, onLink, onSeed: () => change(() => ({ subject: "seed" })) })];
}

function anotherButton() {
  return button("another", () => {
    fields.head = "";
    change(() => ({ subject: undefined }));
  });
}

const checkAgain = () => change(() => ({}));

/** @param {boolean} asksForKey */
function knowledgePanel(asksForKey) {
  return trustPanel({
    asksForKey,
    own: inquiry.own?.name,
    onOwn: (file) => change(async () => ({ own: await given(file, file.name) })),
    onForget: () => change(() => ({ own: undefined })),
    onCheck: checkAgain,
  });
}

/**
 * @param {unknown} error
 * @param {Judged} record
 */
function noVerdictView(error, record) {
  const code = error instanceof Refusal ? error.code : "record";
  if (code === "record" && /^mekuri-records|\.jsonl$/i.test(record.name))
    return chooserView(refusalView(new Refusal("many")));
  if (["record", "receipts", "swapped"].includes(code)) return chooserView(refusalView(error, record.name));
  const isAboutOwn = code === "own" || code === "altered";
  const refusal = refusalView(error, isAboutOwn ? inquiry.own?.name : undefined);
  if (isAboutOwn) inquiry.own = undefined;
  return [refusal, knowledgePanel(true), anotherButton()];
}

/**
 * @param {Judged} record
 * @returns {Child[]}
 */
function recordView(record) {
  let check, known;
  try {
    known = { key: digitsIn(fields.key, "key"), head: digitsIn(fields.head, "head"), own: inquiry.own?.bytes };
    check = checkRecord(record.bytes, known);
    // A sound record of another game must not pass for the one that was asked for.
    if (record.id && check.game !== record.id) throw new Refusal("swapped");
  } catch (error) {
    return noVerdictView(error, record);
  }
  const { account, other_account } = check.explanation;
  const outcome = outcomeOf(check, known);
  const mark = outcome === "other_key" ? undefined : markOf(check);
  const isUnsettled = UNSETTLED.includes(outcome);
  // Only a file that a game's page saved has receipts.
  const mayBeOwn = check.audit.receipt && !record.id && !record.isSent && outcome !== "other_key";
  /** @param {boolean} isOwn */
  const onAnswer = (isOwn) => change(() => (isOwn ? { own: record } : { subject: { ...record, isSent: true } }));
  const step = isUnsettled && (mayBeOwn ? ownQuestion(onAnswer) : keyForm(checkAgain));
  return [
    recordVerdict(check, outcome, record.name, step),
    account && mark && button("toFault", () => document.getElementById("fault")?.focus()),
    knowledgePanel(!isUnsettled || Boolean(mayBeOwn)),
    anotherButton(),
    folded(t("report"), h("pre", {}, check.report)),
    other_account && otherHistoryView(other_account),
    ...(account ? accountView(account, mark) : []),
  ];
}

/** @param {"seed" | "link"} source */
function scriptView(source) {
  try {
    const script = (source === "link" && scriptInLink(fields.link)) || scriptOf(fields);
    const account = playScript(script);
    return [scriptVerdict(account, script), anotherButton(), ...accountView(account)];
  } catch (error) {
    return chooserView(refusalView(error));
  }
}

function inquiryView() {
  const { subject } = inquiry;
  if (!subject) return chooserView();
  return typeof subject === "string" ? scriptView(subject) : recordView(subject);
}

/** @param {Child[]} view */
function show(view) {
  fill(main, view);
  scrollTo(0, 0);
  const news = main.querySelector("[tabindex='-1']") ?? document.querySelector("h1");
  /** @type {HTMLElement} */ (news).focus({ preventScroll: true });
  history.replaceState({ inquiry, fields, language: currentLanguage() }, "");
}

/**
 * What was on view goes at once, so that no verdict outlasts what it judged.
 * @param {() => Inquiry | Promise<Inquiry>} readChanges
 */
async function change(readChanges) {
  fill(main, h("p", { role: "status" }, t("working")));
  let changes;
  try {
    changes = await latest(Promise.resolve().then(readChanges));
  } catch (error) {
    inquiry.subject = undefined;
    return show(chooserView(refusalView(error)));
  }
  inquiry = { ...inquiry, ...changes };
  show(inquiryView());
}

function showPage() {
  document.documentElement.lang = currentLanguage();
  document.title = t("title");
  const toggle = button("otherLanguage", () => (setLanguage(otherLanguage()), showPage()));
  toggle.lang = otherLanguage();
  fill(document.body, h("header", {}, h("h1", { tabindex: -1 }, t("title")), toggle), main);
  show(inquiryView());
}

await loadCore();
Object.assign(fields, history.state?.fields);
setLanguage(history.state?.language ?? currentLanguage());
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  onFile(file);
});
showPage();
