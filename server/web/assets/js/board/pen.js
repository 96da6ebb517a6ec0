// Follows the drawing of one mark on a board: a tap marks a wall or a space, and a drag draws an arrow.

/** @typedef {import("./drawings.js").Target} Target */
/** @typedef {{at: Target, to?: Target}} Stroke */
/**
 * @typedef {object} PenListener
 * @property {(event: PointerEvent) => boolean} draws Whether this press begins a mark.
 * @property {(point: Point) => Target | undefined} targetAt
 * @property {() => void} onChange Is called when `stroke` has changed.
 * @property {(stroke: Stroke) => void} onDraw
 */

export class Pen {
  /**
   * The mark that letting go would make.
   * @type {Stroke | undefined}
   */
  stroke;

  /**
   * @param {HTMLElement} element
   * @param {import("../core/scope.js").Scope} scope
   * @param {PenListener} listener
   */
  constructor(element, scope, listener) {
    /** @param {PointerEvent} event */
    function targetOf({ clientX, clientY }) {
      const { left, top } = element.getBoundingClientRect();
      return listener.targetAt([clientX - left, clientY - top]);
    }
    const show = (/** @type {Stroke | undefined} */ stroke) => {
      this.stroke = stroke;
      listener.onChange();
    };
    scope.listen(element, "pointerdown", (event) => {
      const at = event.isPrimary && listener.draws(event) ? targetOf(event) : undefined;
      if (at) element.setPointerCapture(event.pointerId);
      show(at ? { at } : undefined);
    });
    scope.listen(element, "pointermove", (event) => {
      if (!this.stroke) return;
      const { at } = this.stroke;
      const to = targetOf(event);
      show(to === at ? { at } : { at, to });
    });
    scope.listen(element, "pointerup", () => {
      const { stroke } = this;
      show(undefined);
      if (stroke) listener.onDraw(stroke);
    });
    scope.listen(element, "pointercancel", () => show(undefined));
    scope.listen(element, "contextmenu", (event) => listener.draws(event) && event.preventDefault());
  }
}
