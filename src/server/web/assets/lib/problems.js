/** Turns whatever went wrong into a sentence for the person at the screen. */
import { isProblem, persist, Problem } from "../api/client.js";
import { isPhrase, t } from "../i18n/language.js";
import { fill, h } from "./dom.js";

/** Codes so broad that only the server's own words, in English, say what to change. */
const NEEDS_DETAIL = new Set(["invalid_request", "unreadable_record", "malformed_json"]);

/**
 * Our own words for a mistake in something typed, counting from 1 as the page does.
 * @param {Problem} problem
 */
function explainMistake({ code, pointer }) {
  const [, member, index] = pointer.match(/^\/(\w+)(?:\/(\d+))?/) ?? [];
  const phrase = index ? `mistake.${member}.item` : `mistake.${member}`;
  return code === "invalid_request" && isPhrase(phrase) && t(phrase, { number: Number(index) + 1 });
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Problem)) {
    console.error(error);
    return [t("problem.unknown")];
  }
  const mistake = explainMistake(error);
  if (mistake) return [mistake];
  const phrase = `problem.${error.code}`;
  const known = isPhrase(phrase);
  const detail = (!known || NEEDS_DETAIL.has(error.code)) && error.detail;
  return [t(known ? phrase : "problem.unknown"), detail && h("small", { lang: "en" }, detail)];
}

/** A line for errors, and a way to run one action at a time whose failure is shown there. */
export function problemLine() {
  const element = h("p", { class: "problem", role: "alert" });
  let running = false;

  /** @param {unknown} error */
  function show(error) {
    fill(element, explain(error));
    element.classList.toggle("outage", isProblem(error, "offline"));
  }

  return {
    element,
    clear: () => fill(element),
    /** @param {() => Promise<unknown>} action */
    async attempt(action) {
      if (running) return;
      running = true;
      fill(element);
      try {
        await action();
      } catch (error) {
        show(error);
        element.scrollIntoView({ block: "nearest" });
      } finally {
        running = false;
      }
    },
    /** @param {() => Promise<unknown>} read that has no button to try it again with */
    load: (read) => void persist(read, show).then(() => fill(element), show),
  };
}

/** Clears every line that says that the server cannot be reached, now that it can. */
export function forgetOutage() {
  for (const line of document.querySelectorAll(".problem.outage")) fill(line);
}
