/** The link to the moment on view, which the address bar follows. */
/** @import { Film } from "./film.js" */
import { t } from "../i18n/language.js";
import { served } from "../lib/addresses.js";
import { linkField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { shareable } from "../network/address.js";

/** Browsers limit how often the address may change, so it waits for scrubbing to rest. */
const ADDRESS_DELAY_MS = 300;

/** @param {Film} film */
export function createMomentLink({ query, audit }) {
  const link = linkField(t("replay.link"));
  const element = query
    ? h(
        "div",
        { class: "field" },
        h("span", {}, t("replay.link")),
        link.element,
        audit && !query.has("game") && h("p", { class: "hint" }, t("replay.linkWithoutVerdict")),
      )
    : h("p", { class: "hint" }, t("replay.noLink"));
  let timer = 0;
  return {
    element,
    /** @param {number} moment */
    show(moment) {
      const here = new URLSearchParams(query ?? "");
      // Always last, where punctuation that follows a pasted link does no harm.
      here.delete("at");
      here.append("at", String(moment));
      link.input.value = shareable(`/replay?${here}`);
      clearTimeout(timer);
      timer = setTimeout(
        () => element.isConnected && history.replaceState(history.state, "", served(`/replay?${here}`)),
        ADDRESS_DELAY_MS,
      );
    },
  };
}
