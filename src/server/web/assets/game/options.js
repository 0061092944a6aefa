/** How this screen shows a game. */
import { readAloudOption } from "../cards/speech.js";
import { t } from "../i18n/language.js";
import { field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { paceSelect } from "../table/pace.js";

/** Whether a card that was drawn here stays until its reader goes on. */
export const waitsForMe = () => recall("wait-for-me") !== false;

/** @param {boolean} timed whether a clock runs, which waits for nobody */
export function createOptions(timed) {
  const aloud = readAloudOption();
  const wait = h("input", { type: "checkbox", checked: waitsForMe() });
  wait.addEventListener("change", () => remember("wait-for-me", wait.checked));
  return {
    readsAloud: () => aloud.on,
    elements: [
      field(t("pace.label"), paceSelect()),
      aloud.element,
      timed
        ? h("p", { class: "hint" }, t("options.timed"))
        : h("label", { class: "speech-option" }, wait, t("options.wait")),
    ],
  };
}
