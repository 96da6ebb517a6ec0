// Makes a double tap count as one, whatever has come under the finger meanwhile: the same button with another
// meaning, a dialog, or the next page.
//
// A control with `data-off` ignores every press. A control with `data-repeats`, such as "One move back", may
// be pressed as fast as the reader likes. A control that ignores presses gets `aria-disabled`, since
// `disabled` would take the focus away.

import { remembered } from "./storage.js";

const CONTROLS = "button, a[href], label, select, .board > svg";
const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 30;
/** About how far a phone looks for a control around a tap. */
const FINGER_PX = 20;
/** Long enough to notice that a button has appeared. */
const ARRIVAL_MS = 600;

/** The last tap is stored, since its second half may land on the next page. */
const storedTap = remembered("tap", { x: 0, y: 0, at: 0 }, "tab");
/** @typedef {{x: number, y: number, control?: Element}} Tap */
/**
 * The last tap, for as long as another would make it a double tap.
 * @type {Tap | undefined}
 */
let recentTap;
let tapTimer = 0;
/**
 * The controls that ignore presses for now, each with its timer.
 * @type {Map<Element, number>}
 */
const ignoring = new Map();

/**
 * Makes a control ignore presses for a moment.
 * @param {Element} control
 * @param {number} [ms]
 */
export function ignorePresses(control, ms = ARRIVAL_MS) {
  control.setAttribute("aria-disabled", "true");
  if (ignoring.has(control)) return;
  const wake = () => {
    ignoring.delete(control);
    if (!control.hasAttribute("data-off")) control.removeAttribute("aria-disabled");
  };
  ignoring.set(control, window.setTimeout(wake, ms));
}

/**
 * Makes whatever control is now under a recent tap ignore a second one. Call it whenever the page may have
 * changed.
 */
export function guardControlUnderTap() {
  // Drawing a view may have removed the attribute from a control that still ignores presses.
  for (const control of ignoring.keys()) control.setAttribute("aria-disabled", "true");
  if (!recentTap) return;
  for (const control of controlsForTap(recentTap)) {
    const mayRepeat = control === recentTap.control && control.hasAttribute("data-repeats");
    if (!mayRepeat) ignorePresses(control, DOUBLE_TAP_MS);
  }
}

/**
 * The controls that a tap there could press. A phone gives a tap that hits no control to one that is near.
 * @param {Tap} tap
 */
function controlsForTap({ x, y }) {
  const controlAt = (/** @type {number} */ right, /** @type {number} */ down) =>
    document.elementFromPoint(x + right, y + down)?.closest(CONTROLS);
  const hit = controlAt(0, 0);
  if (hit) return [hit];
  const near = [FINGER_PX, -FINGER_PX].flatMap((offset) => [controlAt(offset, 0), controlAt(0, offset)]);
  return near.filter((control) => !!control);
}

/**
 * Whether two clicks are the halves of a double tap. A control with `data-repeats` gets both, and can ask.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
export const isDoubleTap = (first, second) =>
  second.detail > 0 &&
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < SAME_PLACE_PX;

/** @param {Tap} latest */
function noteTap(latest) {
  recentTap = latest;
  clearTimeout(tapTimer);
  tapTimer = window.setTimeout(() => (recentTap = undefined), DOUBLE_TAP_MS);
}

/**
 * Stops a click on a control that ignores presses, and remembers any other.
 * @param {MouseEvent} event
 */
function filterClick(event) {
  if (recentTap && Math.hypot(event.clientX - recentTap.x, event.clientY - recentTap.y) < SAME_PLACE_PX) {
    guardControlUnderTap();
  }
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  if (ignoring.has(control) || control.hasAttribute("data-off")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!control.matches("label, select")) {
    if (!control.hasAttribute("data-repeats")) ignorePresses(control, DOUBLE_TAP_MS);
    // A click that was made with the keyboard has no place on the screen.
    if (event.detail === 0) return;
    noteTap({ x: event.clientX, y: event.clientY, control });
    storedTap.set({ x: event.clientX, y: event.clientY, at: Date.now() });
  }
}

document.addEventListener("click", filterClick, true);
if (Math.abs(Date.now() - storedTap.get().at) < DOUBLE_TAP_MS) noteTap(storedTap.get());
