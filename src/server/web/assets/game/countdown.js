/** The time left until the server's deadline. */
import { client } from "../api/client.js";
import { t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

const TICK_MS = 100;
const URGENT_SECONDS = 5;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds < 100) return String(seconds);
  if (seconds < 100 * 60) return t("clock.minutes", { count: Math.ceil(seconds / 60) });
  return t("clock.hours", { count: Math.ceil(seconds / 3600) });
}

/** @param {number | null} turnSeconds */
export function createCountdown(turnSeconds) {
  const element = h("span", { class: "countdown", role: "timer", "aria-label": t("clock.label"), hidden: true });
  let ticking = 0;
  return {
    element,
    /** @param {string | null} deadline `null` stops the clock */
    show(deadline) {
      clearInterval(ticking);
      element.hidden = !deadline;
      if (!deadline || !turnSeconds) return;
      const tick = () => {
        const left = Math.min(turnSeconds, Math.max(0, (Date.parse(deadline) - client.now()) / 1000));
        element.textContent = clockFace(Math.ceil(left));
        element.style.setProperty("--left", String(left / turnSeconds));
        element.classList.toggle("urgent", left <= URGENT_SECONDS);
      };
      tick();
      ticking = setInterval(tick, TICK_MS);
    },
  };
}
