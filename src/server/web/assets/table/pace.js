/** How fast this screen shows draws. A beat, in milliseconds, is the unit of all their timing. */
import { t } from "../i18n/language.js";
import { select } from "../lib/controls.js";
import { recall, remember } from "../lib/storage.js";

const BEATS = { slow: 3200, normal: 1700, fast: 400 };
const PACES = /** @type {(keyof typeof BEATS)[]} */ (Object.keys(BEATS));

/** How long, in beats, a card stays on view before a draw that nobody had to think about. */
export const DWELL = 0.75;

/** At a quicker beat, a card has gone before its first line can be read. */
export const READABLE_BEAT = BEATS.normal;

let pace = PACES.find((known) => known === recall("pace")) ?? "normal";

export function chosenBeat() {
  return BEATS[pace];
}

export function paceSelect() {
  const control = select(
    PACES.map((each) => [each, t(`pace.${each}`)]),
    pace,
    { "aria-label": t("pace.label") },
  );
  control.addEventListener("change", () => {
    pace = PACES[control.selectedIndex];
    remember("pace", pace);
  });
  return control;
}
