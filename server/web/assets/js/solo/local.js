// A game between two people at one device.

import { LATEST, updateReplay } from "../replay/state.js";

/**
 * @typedef {object} Local
 * @property {number[]} moves
 * @property {Position | null} position After those moves, once the server has said.
 * @property {import("../replay/state.js").Replay} replay
 */
/**
 * @typedef {import("../replay/state.js").ReplayEvent
 *   | {type: "cross", wall: number}
 *   | {type: "undo" | "restart"}
 *   | {type: "position", moves: number[], position: Position}} LocalEvent
 */

/** @param {number[]} moves @returns {Local} */
const after = (moves) => ({ moves, position: null, replay: LATEST });

/** @param {Local} state @param {LocalEvent} event @returns {Local} */
export function update(state, event) {
  switch (event.type) {
    case "cross":
      return state.position?.legal.includes(event.wall) ? after([...state.moves, event.wall]) : state;
    case "undo":
      return after(state.moves.slice(0, -1));
    case "restart":
      return after([]);
    case "position":
      return String(event.moves) === String(state.moves) ? { ...state, position: event.position } : state;
    default:
      return { ...state, replay: updateReplay(state.replay, event, state.moves) };
  }
}
