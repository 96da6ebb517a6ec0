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
    this.#scope.listen(this.element, "pointerdown", (event) => this.#down(event));
    this.#scope.listen(this.element, "pointermove", (event) => this.#move(event));
    this.#scope.listen(this.element, "pointerup", (event) => this.#up(event));
    this.#scope.listen(this.element, "pointercancel", () => this.#abandon());
    this.#scope.listen(this.element, "keydown", (event) => this.#press(event));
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
   * In squares, with fractions.
   * @param {PointerEvent} event
   */
  #at(event) {
    const matrix = this.element.querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    return [x, y].map((value, axis) => Math.max(0, Math.min(this.#grid.size[axis] - 0.001, value / UNIT)));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return this.#abandon();
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#stroke = {
      id: event.pointerId,
      origin: [event.clientX, event.clientY],
      at: this.#at(event),
      painted: false,
    };
    if (event.pointerType !== "touch") this.#move(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stroke = this.#stroke;
    const to = this.#at(event);
    const { cells } = this.#props.sketch;
    if (stroke?.id === event.pointerId && cells) {
      const isResting =
        event.pointerType === "touch" && distance(stroke.origin, [event.clientX, event.clientY]) < SLOP_PX;
      if (isResting && !stroke.painted) return;
      // A quick hand skips cells between two events.
      const steps = Math.ceil(distance(stroke.at, to) * 3) || 1;
      for (let step = 0; step <= steps; step++) {
        this.#use(between(stroke.at, to, step / steps), stroke.painted);
        stroke.painted = true;
      }
      stroke.at = to;
    } else if (event.pointerType === "mouse") {
      this.#cursor = to.map(cells ? Math.floor : Math.round);
      this.#draw();
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const stroke = this.#stroke;
    if (stroke?.id !== event.pointerId) return;
    this.#stroke = undefined;
    if (!stroke.painted) this.#use(stroke.at);
    this.#draw();
  }

  /** The touch has turned out to be a pinch. */
  #abandon() {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke?.painted) this.#props.send({ type: "unpaint" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (move) {
      this.#cursor = this.#cursor.map((value, axis) =>
        Math.max(0, Math.min(this.#grid.size[axis] - 1, value + move[axis])),
      );
    } else if (event.key === " " || event.key === "Enter")
      this.#use(this.#cursor.map((value) => value + 0.3));
    else if (event.key === "Escape") this.#props.send({ type: "drop-corners" });
    else return;
    event.preventDefault();
    this.#draw();
  }

  /** @param {Point} at @param {boolean} continues */
  #use(at, continues = false) {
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
