// Follows a mouse or a finger over a board, and tells taps, drags and scrolling apart.

import { distance } from "./geometry.js";

/**
 * Points are relative to the board.
 * @typedef {object} PointerListener
 * @property {(point: Point) => boolean} grips Whether a press there may begin a drag.
 * @property {() => void} onChange Is called when `over` or `carrying` has changed.
 * @property {(point: Point) => void} onDrop
 * @property {(point: Point, event: MouseEvent) => void} onTap
 */

/** A press that moves less than this is a tap. */
const DRAG_PX = 10;
/** Less than the narrowest street, so that no tap on a wall is this near the screen's edge. */
const EDGE_PX = 24;
/** A window that got the focus this shortly before a press got it by that press. */
const FOCUSING_MS = 150;

export class Pointer {
  /**
   * Where a mouse hovers, or where a drag has got to.
   * @type {Point | undefined}
   */
  over;
  carrying = false;
  /** Whether the latest press brought the window to the front, or left a field, which hides a phone's keyboard. */
  tookFocus = false;

  /**
   * Where a press that may be a drag began.
   * @type {Point | undefined}
   */
  #grip;
  /** Whether the latest press became a drag. A browser may still follow it with a click. */
  #hasDragged = false;
  #focusedAt = -Infinity;
  #element;
  #listener;

  /**
   * @param {HTMLElement} element
   * @param {import("../core/scope.js").Scope} scope
   * @param {PointerListener} listener
   */
  constructor(element, scope, listener) {
    this.#element = element;
    this.#listener = listener;
    scope.listen(window, "focus", (event) => (this.#focusedAt = event.timeStamp));
    scope.listen(element, "pointerdown", (event) => this.#press(event));
    scope.listen(element, "pointermove", (event) => this.#move(event));
    scope.listen(element, "pointerup", (event) => this.#lift(event));
    scope.listen(element, "pointercancel", () => this.letGo());
    scope.listen(element, "pointerleave", () => this.letGo());
    // Only a touch that began on the token is kept from scrolling the page. `touch-action` cannot say that,
    // since the token can be picked up from beside its shape.
    scope.listen(element, "touchmove", (event) => this.#grip && event.cancelable && event.preventDefault());
    // A token in the street is so near the screen's edge that Safari would take its drag for "Back".
    scope.listen(element, "touchstart", (event) => {
      const { clientX } = event.touches[0];
      if (this.#grip && event.cancelable && Math.min(clientX, innerWidth - clientX) < EDGE_PX)
        event.preventDefault();
    });
    scope.listen(element, "click", (event) => {
      if (!this.#hasDragged || event.detail === 0) listener.onTap(this.#pointOf(event), event);
    });
  }

  /** Ends any drag, without a drop. */
  letGo() {
    this.#grip = undefined;
    this.over = undefined;
    this.carrying = false;
    this.#listener.onChange();
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // A second finger is there to zoom.
    if (!event.isPrimary) return this.letGo();
    const point = this.#pointOf(event);
    const wasTyping = !!document.activeElement?.matches("textarea, input:not([type=checkbox], [type=range])");
    this.tookFocus = wasTyping || event.timeStamp - this.#focusedAt < FOCUSING_MS;
    this.#hasDragged = false;
    this.#grip = event.button === 0 && this.#listener.grips(point) ? point : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    const point = this.#pointOf(event);
    if (this.#grip && !this.carrying && distance(point, this.#grip) >= DRAG_PX) {
      this.carrying = true;
      this.#hasDragged = true;
      this.#element.setPointerCapture(event.pointerId);
    }
    if (!this.carrying && event.pointerType !== "mouse") return;
    this.over = point;
    this.#listener.onChange();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const drops = this.carrying;
    this.letGo();
    if (drops) this.#listener.onDrop(this.#pointOf(event));
  }
}
