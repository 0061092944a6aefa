/** Lines that tell how things stand, and are kept true as things change. */
/** @import { Problem } from "../api/client.js" */
import { t } from "../i18n/language.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/problems.js";

/**
 * Sets a live region's text only if it is new, since a screen reader repeats whatever is set.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function createConnectionLine() {
  const element = h("p", { class: "connection", role: "status" });
  return {
    element,
    /** @param {Problem | null} trouble */
    show(trouble) {
      if (trouble?.code === "offline") say(element, t("play.reconnecting"));
      else fill(element, trouble && explain(trouble));
    },
  };
}
