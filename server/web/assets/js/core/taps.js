// Makes a double tap count as one, whatever has come under the finger meanwhile: the same button
// with another meaning, a dialog, or the next page.
//
// A control is off while it has `data-off`. One with `data-repeats`, such as "One move back", may be
// pressed as fast as the reader likes. Both only say `aria-disabled`, since `disabled` drops the focus.

import { remembered } from "./storage.js";

const CONTROLS = "button, a[href], label, select, .board > svg";
const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 30;
/** Long enough to notice that a button has appeared. */
const ARRIVAL_MS = 600;

const lastTap = remembered("tap", { x: 0, y: 0, at: 0 }, "tab");
/** @typedef {{x: number, y: number, control?: Element}} Tap */
/** @type {Tap | undefined} */
let tap;
let tapTimer = 0;
/** @type {Map<Element, number>} */
const resting = new Map();

/**
 * Makes a control ignore presses for a moment.
 * @param {Element} control
 * @param {number} [ms]
 */
export function rest(control, ms = ARRIVAL_MS) {
  control.setAttribute("aria-disabled", "true");
  if (resting.has(control)) return;
  const wake = () => {
    resting.delete(control);
    if (!control.hasAttribute("data-off")) control.removeAttribute("aria-disabled");
  };
  resting.set(control, window.setTimeout(wake, ms));
}

/** To be called whenever the page may have changed. */
export function restControlUnderTap() {
  // A view that switches a control back on knows nothing of its rest.
  for (const control of resting.keys()) control.setAttribute("aria-disabled", "true");
  const under = tap && document.elementFromPoint(tap.x, tap.y)?.closest(CONTROLS);
  if (under && !(under === tap?.control && under.hasAttribute("data-repeats"))) rest(under, DOUBLE_TAP_MS);
}

/** @param {Tap} latest */
function noteTap(latest) {
  tap = latest;
  clearTimeout(tapTimer);
  tapTimer = window.setTimeout(() => (tap = undefined), DOUBLE_TAP_MS);
}

/** @param {MouseEvent} event */
function screen(event) {
  if (tap && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < SAME_PLACE_PX) restControlUnderTap();
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  if (resting.has(control) || control.hasAttribute("data-off")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!control.matches("label, select")) {
    if (!control.hasAttribute("data-repeats")) rest(control, DOUBLE_TAP_MS);
    // A press of a key has no place on the screen.
    if (event.detail === 0) return;
    noteTap({ x: event.clientX, y: event.clientY, control });
    lastTap.set({ x: event.clientX, y: event.clientY, at: Date.now() });
  }
}

document.addEventListener("click", screen, true);
if (Math.abs(Date.now() - lastTap.get().at) < DOUBLE_TAP_MS) noteTap(lastTap.get());
