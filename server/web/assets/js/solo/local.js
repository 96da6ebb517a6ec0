// A game between two people at one device.

import { expectedWalls } from "../board/exits.js";
import { INTRO, LATEST, updateReplay } from "../replay/state.js";

/**
 * @typedef {object} Local
 * @property {House} house
 * @property {number[]} moves
 * @property {number} opening How many of them the game began after.
 * @property {Position | null} position The position after those moves, once the server has sent it.
 * @property {import("../replay/state.js").Replay} replay
 */
/**
 * @typedef {import("../replay/state.js").ReplayEvent
 *   | {type: "cross", wall: number}
 *   | {type: "undo" | "restart"}
 *   | {type: "open", opening: number[]}
 *   | {type: "position", moves: number[], position: Position}} LocalEvent
 */

/**
 * The walls that the mover can cross. Play goes on without waiting for the server to list them.
 * @param {Local} state
 */
export function wallsToCross({ house, moves, position }) {
  const { legal, surrenders } = position ?? expectedWalls(house, moves);
  return { legal, surrenders };
}

/**
 * @param {Local} state
 * @param {LocalEvent} event
 * @returns {Local}
 */
export function update(state, event) {
  const after = (/** @type {number[]} */ moves) => ({ ...state, moves, position: null, replay: LATEST });
  switch (event.type) {
    case "cross":
      return wallsToCross(state).legal.includes(event.wall) ? after([...state.moves, event.wall]) : state;
    case "undo":
      return after(state.moves.slice(0, Math.max(state.opening, state.moves.length - 1)));
    case "restart":
      return after(state.moves.slice(0, state.opening));
    case "open":
      return {
        ...after(event.opening),
        opening: event.opening.length,
        replay: event.opening.length ? INTRO : LATEST,
      };
    case "position":
      return String(event.moves) === String(state.moves) ? { ...state, position: event.position } : state;
    default:
      return { ...state, replay: updateReplay(state.replay, event, state.moves) };
  }
}
