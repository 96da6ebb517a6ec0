// A house file as something to draw on. The server alone says whether it is a valid house.

import { bounds, isInside } from "../board/geometry.js";

/** @typedef {{id: string, name?: string | null, outline: Point[]}} Outline */
/** @typedef {{name: string, cells?: string[][], rooms?: Outline[]}} Draft Painted `cells`, or drawn `rooms`. */

export const OUTSIDE = ".";
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"];
/** More cells than this are too small to paint. */
const MOST_CELLS = 40;

/** Reads what it can of a file, so that even a faulty one can be shown and mended. @param {string} text @returns {Draft} */
export function parse(text) {
  if (!/^\s*[{[]/.test(text)) {
    const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
    const cellsOf = (/** @type {string} */ line) =>
      /[\t,; ]/.test(line) ? line.split(/[\t,;]| +/) : [...line];
    const rows = lines
      .filter((line) => line && !line.startsWith("#"))
      .slice(0, 200)
      .map((line) => cellsOf(line.normalize().toUpperCase()).slice(0, 200));
    const cells = rows.map((row) => row.map((cell) => cell || OUTSIDE));
    return {
      name:
        lines
          .find((line) => line.startsWith("#"))
          ?.slice(1)
          .trim() ?? "",
      cells,
    };
  }
  try {
    const { name, rooms } = JSON.parse(text);
    const isPoint = (/** @type {unknown} */ point) =>
      Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
    const read = (/** @type {Outline} */ room) => ({
      id: String(room.id),
      name: room.name ?? undefined,
      outline: room.outline.filter(isPoint),
    });
    return { name: typeof name === "string" ? name : "", rooms: rooms.map(read) };
  } catch {
    return { name: "" };
  }
}

/** @param {Draft} draft */
export function print({ name, cells, rooms = [] }) {
  if (cells) return [...(name ? [`# ${name}`] : []), ...cells.map((row) => row.join(""))].join("\n");
  const lines = rooms.map(
    ({ id, name, outline }) => `  ${JSON.stringify({ id, name: name ?? undefined, outline })}`,
  );
  return `{"name": ${JSON.stringify(name)}, "rooms": [\n${lines.join(",\n")}\n]}`;
}

/** @param {Draft} draft */
export const roomIds = ({ cells, rooms }) =>
  [...new Set(cells?.flat() ?? rooms?.map((room) => room.id))].filter((id) => id !== OUTSIDE).sort();

/** @param {Draft} draft */
export function unusedId(draft) {
  const used = roomIds(draft);
  return (
    LETTERS.find((letter) => !used.includes(letter)) ?? (draft.cells ? LETTERS[0] : String(used.length + 1))
  );
}

/** How many columns and rows the draft reaches. @param {Draft} draft */
export function extent({ cells, rooms = [] }) {
  const points = cells?.map((row, y) => [row.length, y + 1]) ?? rooms.flatMap((room) => room.outline);
  return [0, 1].map((axis) => Math.max(0, ...points.map((point) => point[axis])));
}

/** The draft with one cell painted, grown to a rectangle that holds it. @param {Draft} draft @param {Point} cell @param {string} id @returns {Draft} */
export function paint(draft, [x, y], id) {
  const [columns, rows] = extent(draft);
  const row = (/** @type {number} */ index) =>
    Array.from({ length: Math.max(columns, x + 1) }, (_, column) =>
      column === x && index === y ? id : (draft.cells?.[index]?.[column] ?? OUTSIDE),
    );
  return { name: draft.name, cells: Array.from({ length: Math.max(rows, y + 1) }, (_, index) => row(index)) };
}

/** The innermost room at a point. @param {Outline[]} rooms @param {Point} point */
export function roomAt(rooms, point) {
  const area = (/** @type {Outline} */ room) => bounds(room.outline).width * bounds(room.outline).height;
  return rooms.filter((room) => isInside(point, [room.outline])).sort((a, b) => area(a) - area(b))[0];
}

/** Outlines as cells, which squares off slanted walls. @param {Draft} draft @returns {Draft} */
export function toCells(draft) {
  const { name, rooms = [] } = draft;
  const size = extent(draft);
  const unit = Math.ceil(Math.max(...size, 1) / MOST_CELLS);
  const [columns, rows] = size.map((length) =>
    Array.from({ length: Math.ceil(length / unit) }, (_, index) => (index + 0.5) * unit),
  );
  const keepsIds = rooms.every((room) => LETTERS.includes(room.id));
  const letter = (/** @type {Outline | undefined} */ room) =>
    !room ? OUTSIDE : keepsIds ? room.id : LETTERS[rooms.indexOf(room) % LETTERS.length];
  return { name, cells: rows.map((y) => columns.map((x) => letter(roomAt(rooms, [x, y])))) };
}
