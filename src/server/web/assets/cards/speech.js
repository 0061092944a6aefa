/** Reads poems aloud with the browser's Japanese voice. */
/** @import { Card } from "../api/types.js" */
import { readable } from "../i18n/furigana.js";
import { t } from "../i18n/language.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/sprites.js";
import { recall, remember } from "../lib/storage.js";
import { pause } from "../client/time.js";

/** @typedef {readonly ("upper" | "lower")[]} Halves */

const RATE = 0.8;
const BETWEEN_HALVES_MS = 900;
/** Some voices never say that they have finished, and a game must not wait for ever. */
const LONGEST_HALF_MS = 12_000;
/** Until it is asked inside a tap, iOS ignores an utterance and sends no event. */
const LONGEST_START_MS = 1500;

/** @type {SpeechSynthesis | undefined} */
const synthesis = globalThis.speechSynthesis;
/** @type {AbortController | undefined} */
let current;
let ignored = false;

/** Whether the last reading failed only because no tap had asked for it. */
export const needsTap = () => ignored;

/** A local voice starts at once and needs no network. Android spells the language `ja_JP`. */
function japaneseVoice() {
  const voices = synthesis?.getVoices().filter(({ lang }) => /^ja([-_]|$)/i.test(lang)) ?? [];
  return voices.find((voice) => voice.localService) ?? voices.at(0);
}

// Browsers start to load their voices when first asked, and read on after a page is left.
japaneseVoice();
addEventListener("pagehide", stopSpeaking);

export function stopSpeaking() {
  if (!current) return;
  current.abort();
  current = undefined;
  synthesis?.cancel();
}

/**
 * @param {string} verses
 * @param {SpeechSynthesisVoice} voice
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false if the voice failed
 */
function say(verses, voice, signal) {
  const utterance = new SpeechSynthesisUtterance(verses.replaceAll(" ", "、"));
  Object.assign(utterance, { voice, lang: "ja-JP", rate: RATE });
  return new Promise((resolve) => {
    let answered = false;
    utterance.onstart = () => ([answered, ignored] = [true, false]);
    utterance.onend = () => resolve((answered = true));
    utterance.onerror = (failure) => {
      answered = true;
      if (failure.error === "not-allowed") ignored = true;
      resolve(signal.aborted);
    };
    pause(LONGEST_START_MS, signal).then(() => {
      if (answered || signal.aborted || synthesis?.speaking) return;
      ignored = true;
      resolve(false);
    });
    pause(LONGEST_HALF_MS, signal).then(() => resolve(true));
    synthesis?.speak(utterance);
  });
}

/**
 * Reads a poem in place of any other, and resolves when the reading ends or is stopped.
 * @param {Card} card
 * @param {Halves} [halves]
 * @returns {Promise<boolean>} false if there is no voice, or it failed
 */
export async function speak(card, halves = ["upper", "lower"]) {
  stopSpeaking();
  const voice = japaneseVoice();
  if (!voice) return false;
  const { signal } = (current = new AbortController());
  let works = true;
  for (const [index, verses] of halves.flatMap((half) => card.spoken[half] ?? []).entries()) {
    // Safari speaks only if the first call comes straight from a tap, so nothing is awaited before it.
    if (index > 0) await pause(BETWEEN_HALVES_MS, signal);
    if (works && !signal.aborted) works = await say(verses, voice, signal);
  }
  if (!signal.aborted) current = undefined;
  return works;
}

/**
 * A button that reads a poem, or stops reading it, and a line that says when it cannot.
 * @param {Card} card
 * @param {Halves} [halves]
 */
export function listenButton(card, halves) {
  const label = h("span", {}, readable("speech.listen"));
  const note = h("span", { class: "hint speech-note", "aria-live": "polite" });
  let isReading = false;

  async function play() {
    isReading = true;
    fill(label, readable("speech.stop"));
    const works = await speak(card, halves);
    isReading = false;
    fill(label, readable(ignored ? "speech.tap" : "speech.listen"));
    note.textContent = works || ignored ? "" : t(japaneseVoice() ? "speech.failed" : "speech.noVoice");
    return works;
  }

  async function toggle() {
    if (isReading) stopSpeaking();
    else if (!(await play())) note.scrollIntoView({ block: "nearest" });
  }

  const stop = () => isReading && stopSpeaking();
  return { element: button([icon("listen"), label], toggle, "small"), note, play, stop };
}

/** The choice to have each card of a game read aloud. */
export function readAloudOption() {
  const box = h("input", { type: "checkbox", checked: recall("read-aloud") === true });
  const note = h("span", { class: "speech-note", "aria-live": "polite" });
  const explain = () => (note.textContent = box.checked && !japaneseVoice() ? t("speech.noVoice") : "");
  box.addEventListener("change", () => {
    remember("read-aloud", box.checked);
    if (!box.checked) stopSpeaking();
    explain();
  });
  synthesis?.addEventListener("voiceschanged", explain);
  explain();

  // Cards come from the network, not from a tap, so an empty utterance wins Safari's leave beforehand.
  addEventListener("click", function askLeave() {
    if (!box.checked || !japaneseVoice()) return;
    synthesis?.speak(new SpeechSynthesisUtterance(""));
    removeEventListener("click", askLeave);
  });

  return {
    element: h("span", { class: "read-aloud" }, h("label", { class: "speech-option" }, box, t("speech.option")), note),
    get on() {
      return box.checked;
    },
  };
}
