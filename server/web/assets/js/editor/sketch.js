// What is drawn in the editor. The server alone reads house files, and says whether they are valid.

import { bounds, isInside } from "../board/geometry.js";

/** @typedef {{id: string, name?: string | null, outline: Point[]}} Outline */
/** @typedef {{cells?: string[][], rooms?: Outline[]}} Sketch Painted `cells`, or drawn `rooms`. */

export const OUTSIDE = ".";
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"];
/** More cells than this are too small to paint. */
const MOST_CELLS = 40;

/**
 * The rows of a grid file. If a cell is not a single letter or digit, they are written as CSV, so that the
 * faulty cell is still read as one cell.
 * @param {string[][]} cells
 */
function gridLines(cells) {
  const isPlain = (/** @type {string} */ cell) => /^[\p{L}\p{N}.]$/u.test(cell);
  if (cells.flat().every(isPlain)) return cells.map((row) => row.join(""));
  return cells.map((row) =>
    row.map((cell) => (isPlain(cell) ? cell : `"${cell.replaceAll('"', '""')}"`)).join(","),
  );
}

/**
 * The sketch as a house file.
 * @param {string} name
 * @param {Sketch} sketch
 */
export function houseFileText(name, { cells, rooms = [] }) {
  if (cells) return [...(name.trim() ? [`# ${name}`] : []), ...gridLines(cells)].join("\n");
  const lines = rooms.map(
    ({ id, name, outline }) => `  ${JSON.stringify({ id, name: name ?? undefined, outline })}`,
  );
  return `{"name": ${JSON.stringify(name)}, "rooms": [\n${lines.join(",\n")}\n]}`;
}

/** @param {Sketch} sketch */
export const roomIds = ({ cells, rooms }) =>
  [...new Set(cells?.flat() ?? rooms?.map((room) => room.id))].filter((id) => id !== OUTSIDE).sort();

/** @param {Sketch} sketch */
export function unusedId(sketch) {
  const used = roomIds(sketch);
  return (
    LETTERS.find((letter) => !used.includes(letter)) ?? (sketch.cells ? LETTERS[0] : String(used.length + 1))
  );
}

/**
 * How many columns and rows the sketch reaches.
 * @param {Sketch} sketch
 */
export function extent({ cells, rooms = [] }) {
  const points = cells?.map((row, y) => [row.length, y + 1]) ?? rooms.flatMap((room) => room.outline);
  return [0, 1].map((axis) => Math.max(0, ...points.map((point) => point[axis])));
}

/**
 * The sketch with one cell painted, grown to a rectangle that holds it.
 * @param {Sketch} sketch
 * @param {Point} cell
 * @param {string} id
 * @returns {Sketch}
 */
export function paint(sketch, [x, y], id) {
  const [columns, rows] = extent(sketch);
  const row = (/** @type {number} */ index) =>
    Array.from({ length: Math.max(columns, x + 1) }, (_, column) =>
      column === x && index === y ? id : (sketch.cells?.[index]?.[column] ?? OUTSIDE),
    );
  return { cells: Array.from({ length: Math.max(rows, y + 1) }, (_, index) => row(index)) };
}

/**
 * The innermost room at a point.
 * @param {Outline[]} rooms
 * @param {Point} point
 */
export function roomAt(rooms, point) {
  const area = (/** @type {Outline} */ room) => bounds(room.outline).width * bounds(room.outline).height;
  return rooms.filter((room) => isInside(point, [room.outline])).sort((a, b) => area(a) - area(b))[0];
}

/**
 * Outlines as cells, which squares off slanted walls.
 * @param {Sketch} sketch
 * @returns {Sketch}
 */
export function toCells(sketch) {
  const { rooms = [] } = sketch;
  const size = extent(sketch);
  const unit = Math.ceil(Math.max(...size, 1) / MOST_CELLS);
  const [columns, rows] = size.map((length) =>
    Array.from({ length: Math.ceil(length / unit) }, (_, index) => (index + 0.5) * unit),
  );
  const keepsIds = rooms.every((room) => LETTERS.includes(room.id));
  const letter = (/** @type {Outline | undefined} */ room) => {
    if (!room) return OUTSIDE;
    return keepsIds ? room.id : LETTERS[rooms.indexOf(room) % LETTERS.length];
  };
  return { cells: rows.map((y) => columns.map((x) => letter(roomAt(rooms, [x, y])))) };
}
