// A sketch on squared paper, with its faults marked.

import { outlinePath } from "../board/geometry.js";
import { classes, h } from "../core/view.js";
import { extent, OUTSIDE } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/**
 * `size` is in squares, and `pitch` is the side of a square in the house's own units.
 * @typedef {{size: number[], pitch: number}} Grid
 */

/** The picture's units for one square. */
export const UNIT = 40;
/** The grid has at least this many columns and rows. */
const LEAST = [9, 8];
/** How many squares are kept free past the house. */
const SPARE = 2;

/**
 * The CSS classes for a room's colour. It depends only on the id, so it stays as other rooms come and go.
 * @param {string} id
 */
export const paintClass = (id) => `paint paint-${(id.codePointAt(0) ?? 0) % 7}`;

/** @param {Sketch} sketch @returns {Grid} */
export function gridFor(sketch) {
  const reach = extent(sketch);
  const pitch = sketch.cells ? 1 : Math.max(1, 10 ** Math.ceil(Math.log10(Math.max(...reach, 1) / 60)));
  return {
    pitch,
    size: reach.map((length, axis) => Math.max(LEAST[axis], Math.ceil(length / pitch) + SPARE)),
  };
}

/**
 * @param {Point} at
 * @param {string} style
 * @param {number} r
 */
const dot = ([cx, cy], style, r) => h("circle", { class: style, cx, cy, r });

/** @param {Point} cell @param {string} style */
const square = ([x, y], style) =>
  h("rect", { class: style, x: x * UNIT, y: y * UNIT, width: UNIT, height: UNIT });

/** @param {Grid} grid @param {{sketch: Sketch, corners: Point[], faults: Remark[], cursor: Point}} shown */
export function sketchPicture({ size, pitch }, { sketch: { cells, rooms = [] }, corners, faults, cursor }) {
  const [width, height] = size.map((length) => length * UNIT);
  const place = (/** @type {Point} */ point) => point.map((value) => (value * UNIT) / pitch);
  const lines = size.flatMap((count, axis) =>
    Array.from({ length: count + 1 }, (_, index) =>
      axis ? `M0 ${index * UNIT}H${width}` : `M${index * UNIT} 0V${height}`,
    ),
  );
  const painted = cells?.map((row, y) =>
    row.map(
      (id, x) =>
        id !== OUTSIDE && [
          square([x, y], paintClass(id)),
          h("text", { x: (x + 0.5) * UNIT, y: (y + 0.5) * UNIT }, id),
        ],
    ),
  );
  const drawn = rooms.map(({ id, outline }) => {
    if (!outline.length) return false;
    const [x, y] = place(
      [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length),
    );
    const style = classes("outline", paintClass(id), faults.some((fault) => fault.room === id) && "faulty");
    return [h("path", { class: style, d: outlinePath([outline.map(place)]) }), h("text", { x, y }, id)];
  });
  const marks = faults.map(({ row, column, at }) => {
    if (Array.isArray(at)) return dot(place(at), "fault", 14);
    return typeof row === "number" && typeof column === "number" && square([column - 1, row - 1], "fault");
  });
  const pointer = cursor.map((value) => value * UNIT);
  const placed = corners.map(place);
  return [
    h("path", { class: "grid", d: lines.join("") }),
    painted,
    drawn,
    placed.length > 0 && h("polyline", { class: "sketch", points: [...placed, pointer].join(" ") }),
    placed.map((corner, index) => dot(corner, "corner", index ? 4 : 8)),
    marks,
    cells ? square(cursor, "cursor") : dot(pointer, "cursor", 7),
  ];
}
