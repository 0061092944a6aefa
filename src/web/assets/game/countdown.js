/** The time left for the current turn. */
/** @import { Game } from "./state.js" */
import { serverNow } from "../api/clock.js";
import { t } from "../i18n/language.js";
import { h } from "../lib/dom.js";

const TICK_MS = 250;
const URGENT_SECONDS = 5;

/** @param {number} seconds */
function clockFace(seconds) {
  if (seconds < 100) return String(seconds);
  if (seconds < 100 * 60) return t("clock.minutes", { count: Math.ceil(seconds / 60) });
  return t("clock.hours", { count: Math.ceil(seconds / 3600) });
}

export function createCountdown() {
  const element = h("span", { class: "countdown", role: "timer", "aria-label": t("clock.label"), hidden: true });
  let ticking = 0;
  return {
    element,
    /** @param {Game | null} game `null` stops the clock */
    show(game) {
      clearInterval(ticking);
      element.hidden = !game?.turnSeconds;
      if (!game?.turnSeconds) return;
      const { turnSeconds, turnBegan } = game;
      const tick = () => {
        const left = Math.min(turnSeconds, Math.max(0, turnSeconds - (serverNow() - turnBegan) / 1000));
        element.textContent = clockFace(Math.ceil(left));
        element.style.setProperty("--left", String(left / turnSeconds));
        element.classList.toggle("urgent", left <= URGENT_SECONDS);
      };
      tick();
      ticking = setInterval(tick, TICK_MS);
    },
  };
}
