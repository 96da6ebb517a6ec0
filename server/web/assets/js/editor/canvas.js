// The drawing surface: paints cells or places corners, by mouse, touch or keyboard.

import { between, distance } from "../board/geometry.js";
import { Scope } from "../core/scope.js";
import { component, draw, h } from "../core/view.js";
import { t } from "../core/words.js";
import { gridFor, sketchPicture, UNIT } from "./grid.js";
import { OUTSIDE } from "./sketch.js";

/**
 * @typedef {object} CanvasProps
 * @property {import("./sketch.js").Sketch} sketch
 * @property {Point[]} corners
 * @property {Remark[]} faults
 * @property {string} tool
 * @property {(event: import("./state.js").EditorEvent) => void} send
 */

/** A finger that has moved less than this may still be the first of a pinch. */
const SLOP_PX = 10;
/** These two are in the picture's units, of which a square has `UNIT`. */
const MARGIN = 12;
const LETTER_SIZE = 16;

/** @param {CanvasProps} props */
export const canvas = (props) => component(Canvas, props);

class Canvas {
  element = Object.assign(document.createElement("div"), { className: "easel" });
  #scope = new Scope();
  #props = /** @type {CanvasProps} */ ({});
  #grid = gridFor({});
  #cursor = [0, 0];
  /**
   * The pointer that is down: where it came down on the screen, where it last was, and whether it has
   * painted.
   * @type {{id: number, origin: Point, at: Point, painted: boolean} | undefined}
   */
  #stroke;

  constructor() {
    this.#scope.listen(this.element, "pointerdown", (event) => this.#onPointerDown(event));
    this.#scope.listen(this.element, "pointermove", (event) => this.#onPointerMove(event));
    this.#scope.listen(this.element, "pointerup", (event) => this.#onPointerUp(event));
    this.#scope.listen(this.element, "pointercancel", () => this.#cancelStroke());
    this.#scope.listen(this.element, "keydown", (event) => this.#onKey(event));
  }

  /** @param {CanvasProps} props */
  show(props) {
    this.#props = props;
    this.#draw();
  }

  destroy() {
    this.#scope.end();
  }

  /**
   * Where the pointer is on the grid, in squares, with fractions.
   * @param {PointerEvent} event
   */
  #pointerPosition(event) {
    const matrix = this.element.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return [x, y].map((value, axis) => Math.max(0, Math.min(this.#grid.size[axis] - 0.001, value / UNIT)));
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    if (!event.isPrimary) return this.#cancelStroke();
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#stroke = {
      id: event.pointerId,
      origin: [event.clientX, event.clientY],
      at: this.#pointerPosition(event),
      painted: false,
    };
    if (event.pointerType !== "touch") this.#onPointerMove(event);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const stroke = this.#stroke;
    const to = this.#pointerPosition(event);
    const { cells } = this.#props.sketch;
    if (stroke?.id === event.pointerId && cells) {
      const isResting =
        event.pointerType === "touch" && distance(stroke.origin, [event.clientX, event.clientY]) < SLOP_PX;
      if (isResting && !stroke.painted) return;
      // A quick hand skips cells between two events.
      const steps = Math.ceil(distance(stroke.at, to) * 3) || 1;
      for (let step = 0; step <= steps; step++) {
        this.#applyTool(between(stroke.at, to, step / steps), stroke.painted);
        stroke.painted = true;
      }
      stroke.at = to;
    } else if (event.pointerType === "mouse") {
      this.#cursor = to.map(cells ? Math.floor : Math.round);
      this.#draw();
    }
  }

  /** @param {PointerEvent} event */
  #onPointerUp(event) {
    const stroke = this.#stroke;
    if (stroke?.id !== event.pointerId) return;
    this.#stroke = undefined;
    if (!stroke.painted) this.#applyTool(stroke.at);
    this.#draw();
  }

  /** Takes back what a touch has painted, once it has turned out to be a pinch. */
  #cancelStroke() {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke?.painted) this.#props.send({ type: "unpaint" });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (move) {
      this.#cursor = this.#cursor.map((value, axis) =>
        Math.max(0, Math.min(this.#grid.size[axis] - 1, value + move[axis])),
      );
    } else if (event.key === " " || event.key === "Enter") {
      this.#applyTool(this.#cursor.map((value) => value + 0.3));
    } else if (event.key === "Escape") this.#props.send({ type: "drop-corners" });
    else return;
    event.preventDefault();
    this.#draw();
  }

  /**
   * Paints, rubs out or places a corner at a point. With `continues`, it is undone together with the rest of
   * its stroke.
   * @param {Point} at
   * @param {boolean} continues
   */
  #applyTool(at, continues = false) {
    const { sketch, tool, send } = this.#props;
    const inPlan = (/** @type {Point} */ point) => point.map((value) => value * this.#grid.pitch);
    this.#cursor = at.map(sketch.cells ? Math.floor : Math.round);
    if (sketch.cells) send({ type: "paint", cell: this.#cursor, continues });
    else if (tool === OUTSIDE) send({ type: "rub", at: inPlan(at) });
    else send({ type: "corner", at: inPlan(this.#cursor) });
  }

  #draw() {
    const { sketch, corners, faults } = this.#props;
    // The grid keeps its size while it is being drawn on.
    if (!this.#stroke && !corners.length) this.#grid = gridFor(sketch);
    const [width, height] = this.#grid.size.map((length) => length * UNIT + 2 * MARGIN);
    const props = {
      class: "canvas",
      "font-size": LETTER_SIZE,
      role: "application",
      tabindex: 0,
      "aria-label": t("canvas-label"),
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
    };
    draw(
      this.element,
      h("svg", props, sketchPicture(this.#grid, { sketch, corners, faults, cursor: this.#cursor })),
    );
  }
}
