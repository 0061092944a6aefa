/**
 * A tap often changes what is under the finger. The second half of a double tap must not press the
 * newcomer, whether that is in a new view, a dialog or the next page.
 */

/** A mouse counts its own clicks. A touch screen may not, so its taps are compared. */
const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 32;
const CONTROLS = "a, button, input, label, select, summary";

/** @type {{control?: Element, timeStamp: number, x: number, y: number} | null} at first, the tap that opened this page */
let first = { timeStamp: 0, x: NaN, y: NaN };
let isMouse = true;
let repeated = false;
let stray = false;

/** @param {MouseEvent} press */
function repeatsFirst(press) {
  if (!first) return false;
  if (isMouse) return press.detail > 1;
  const isElsewhere = Math.hypot(press.x - first.x, press.y - first.y) > DOUBLE_TAP_PX;
  return !isElsewhere && press.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
}

/** @param {MouseEvent} press */
function judge(press) {
  const { target, timeStamp, x, y } = press;
  if (!(target instanceof Element)) return;
  const control = target.closest(CONTROLS) ?? target;
  repeated = repeatsFirst(press);
  stray = repeated && control !== first?.control;
  if (!repeated) first = control.matches("[aria-disabled=true]") ? null : { control, timeStamp, x, y };
  swallowStray(press);
}

/** @param {MouseEvent} event a click with no `detail` came from the keyboard */
function swallowStray(event) {
  if (!stray || event.detail === 0) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardDoubleTaps() {
  addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"), { capture: true });
  addEventListener("mousedown", judge, { capture: true });
  addEventListener("click", swallowStray, { capture: true });
}

/**
 * For a control that must not be pressed twice either: on a shared screen, a deck would draw for the next player.
 * @param {MouseEvent} click
 */
export function isRepeat(click) {
  return repeated && click.detail > 0;
}
