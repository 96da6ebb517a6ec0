// The house being edited, and its earlier versions.

import { distance } from "../board/geometry.js";
import { houseFileText, OUTSIDE, paint, roomAt, unusedId } from "./sketch.js";

/** @typedef {import("./sketch.js").Sketch} Sketch */
/**
 * @typedef {object} Version
 * @property {string} name
 * @property {string | null} file The text as it was typed or uploaded, until it is drawn on.
 * @property {Sketch | null} sketch Null until the server has made one of `file`.
 */
/**
 * @typedef {object} Editing
 * @property {Version} now
 * @property {Version[]} past
 * @property {Version[]} undone
 * @property {string} tool A room's id to paint with, or `OUTSIDE` to rub out. For outlines, any id draws.
 * @property {Point[]} corners Of the room being drawn.
 * @property {Schemas["Draft"] | null} reading What the server made of the latest text that it has read.
 * @property {HouseReport | null} report
 */
/**
 * With `continues`, a change is undone together with the one before.
 * @typedef {{type: "paint", cell: Point, continues: boolean}
 *   | {type: "type", text: string, continues: boolean}
 *   | {type: "corner" | "rub", at: Point}
 *   | {type: "tool", id: string}
 *   | {type: "rename", name: string}
 *   | {type: "open" | "convert", version: Version}
 *   | {type: "undo" | "redo" | "unpaint" | "drop-corners"}
 *   | {type: "read", text: string, reading: Schemas["Draft"]}
 *   | {type: "report", text: string, report: HouseReport}} EditorEvent
 */

/**
 * @param {string} file
 * @param {string} [name]
 * @returns {Version}
 */
export const versionOfFile = (file, name = "") =>
  file.trim() ? { name, file, sketch: null } : { name, file, sketch: { cells: [] } };

/** @param {Version} version */
export const textOf = ({ name, file, sketch }) => file ?? houseFileText(name, sketch ?? {});

/** @param {Version} now @returns {Editing} */
export const initialState = (now) => ({
  now,
  past: [],
  undone: [],
  tool: "A",
  corners: [],
  reading: null,
  report: null,
});

/**
 * @param {Editing} state
 * @param {Version} now
 * @param {boolean} [continues]
 * @returns {Editing}
 */
const withVersion = (state, now, continues) => ({
  ...state,
  now,
  past: continues ? state.past : [...state.past, state.now],
  undone: [],
  corners: [],
});

/**
 * @param {Editing} state
 * @param {Sketch} sketch
 * @param {boolean} [continues]
 */
const withSketch = (state, sketch, continues) =>
  withVersion(state, { name: state.now.name, file: null, sketch }, continues);

/**
 * Adds a corner to the room being drawn. Choosing its first corner again closes the room.
 * @param {Editing} state
 * @param {Point} at
 * @param {import("./sketch.js").Outline[]} rooms
 * @returns {Editing}
 */
function addCorner(state, at, rooms) {
  const { corners } = state;
  const known = corners.findIndex((corner) => distance(corner, at) === 0);
  if (known < 0) return { ...state, corners: [...corners, at] };
  if (known > 0 || corners.length < 3) return state;
  return withSketch(state, { rooms: [...rooms, { id: unusedId({ rooms }), outline: corners }] });
}

/**
 * Renaming is not a step to undo, so every version that had the old name gets the new one.
 * @param {Editing} state
 * @param {string} name
 * @returns {Editing}
 */
function rename(state, name) {
  const renamed = (/** @type {Version} */ version) =>
    version.name === state.now.name
      ? { ...version, name, file: version.sketch ? null : version.file }
      : version;
  return {
    ...state,
    now: renamed(state.now),
    past: state.past.map(renamed),
    undone: state.undone.map(renamed),
  };
}

/**
 * @param {Editing} state
 * @param {Schemas["Draft"]} reading
 * @returns {Editing}
 */
function takeReading(state, reading) {
  const { cells, rooms, name } = reading;
  const now =
    state.now.sketch || !(cells || rooms)
      ? state.now
      : { ...state.now, name, sketch: cells ? { cells } : { rooms } };
  return { ...state, now, reading, report: null };
}

/**
 * @param {Editing} state
 * @param {EditorEvent} event
 * @returns {Editing}
 */
export function update(state, event) {
  const { now, past, undone, corners, tool } = state;
  const { cells, rooms } = now.sketch ?? {};
  switch (event.type) {
    case "paint": {
      const [x, y] = event.cell;
      if (!cells || (event.continues && (cells[y]?.[x] ?? OUTSIDE) === tool)) return state;
      return withSketch(state, paint({ cells }, event.cell, tool), event.continues);
    }
    case "unpaint":
      return cells && past.length ? { ...state, now: past[past.length - 1], past: past.slice(0, -1) } : state;
    case "corner":
      return rooms ? addCorner(state, event.at, rooms) : state;
    case "rub": {
      const rubbed = rooms && roomAt(rooms, event.at);
      return rubbed ? withSketch(state, { rooms: rooms.filter((room) => room !== rubbed) }) : state;
    }
    case "drop-corners":
      return { ...state, corners: [] };
    case "tool":
      return { ...state, tool: event.id, corners: [] };
    case "type":
      return withVersion(state, versionOfFile(event.text, now.name), event.continues);
    case "open":
    case "convert":
      return { ...withVersion(state, event.version), tool: "A" };
    case "rename":
      return rename(state, event.name);
    case "undo":
      if (corners.length || !past.length) return { ...state, corners: corners.slice(0, -1) };
      return { ...state, now: past[past.length - 1], past: past.slice(0, -1), undone: [now, ...undone] };
    case "redo":
      return undone.length
        ? { ...state, now: undone[0], past: [...past, now], undone: undone.slice(1), corners: [] }
        : state;
    case "read":
      return event.text === textOf(now) ? takeReading(state, event.reading) : state;
    case "report":
      return event.text === textOf(now) ? { ...state, report: event.report } : state;
  }
}
