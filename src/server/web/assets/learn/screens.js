/** The dialog in which a quiz or a lesson shows one screen after another. */
/** @import { Child } from "../lib/dom.js" */
import { stopSpeaking } from "../cards/speech.js";
import { withFurigana } from "../i18n/furigana.js";
import { openDialog } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {"right" | "wrong"} [mood]
 * @property {(Child | Child[])[]} body
 * @property {(Child | Child[])[]} actions they stay in view, under the thumb
 */

/** @param {string} label */
export function openScreens(label) {
  const meter = h("div", { class: "study-meter", "aria-hidden": "true" });
  const screen = h("div", { class: "study-screen" });
  const dialog = openDialog(label, "study insistent", meter, screen);
  dialog.addEventListener("close", stopSpeaking);

  return {
    dialog,
    /**
     * @param {number} shareDone from 0 to 1
     * @param {() => Screen} make called once the last screen is silent
     */
    show(shareDone, make) {
      stopSpeaking();
      const { title, mood, body, actions } = make();
      const heading = h("h2", { tabindex: -1, class: mood }, h("span", { class: "readable" }, withFurigana(title)));
      meter.style.setProperty("--done", String(shareDone));
      fill(
        screen,
        heading,
        h("div", { class: "study-body", tabindex: 0, role: "group", "aria-label": title }, ...body),
        h("div", { class: "study-actions" }, ...actions),
      );
      heading.focus();
    },
  };
}
