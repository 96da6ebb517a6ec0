// The position on show, as the end of an address. `#5` is the position after five moves of the game, and
// `#5-8-2` goes on from there by walls 8 and 2.

import { shownMoves } from "./state.js";

/** Browsers refuse to change the address many times a second. */
export const ADDRESS_MS = 250;

/**
 * @param {number[]} line
 * @param {number[]} moves The game's.
 */
export function lineHash(line, moves) {
  const fork = line.findIndex((wall, index) => wall !== moves[index]);
  return `#${fork < 0 ? line.length : [fork, ...line.slice(fork)].join("-")}`;
}

/**
 * @param {import("./state.js").Replay} replay
 * @param {number[]} moves
 */
export const positionHash = (replay, moves) =>
  replay.ply === null ? "" : lineHash(shownMoves(replay, moves), moves);

/**
 * The moves that an address such as `#5-8-2` stands for, from the start of the game. Undefined for a plain
 * `#5`. They may be illegal, and the board does not check the moves that it is given.
 * @param {number[]} moves
 */
export function linkedLine(moves) {
  const [ply, ...walls] = /^#(\d+(-\d+)+)/.exec(location.hash)?.[1].split("-").map(Number) ?? [];
  return walls.length ? [...moves.slice(0, ply), ...walls] : undefined;
}
