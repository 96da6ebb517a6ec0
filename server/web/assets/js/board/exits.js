// What the plan of a house shows about a position. It lets a board take taps before the server has spoken.
// The server still judges every move, and only it says that a game is over.

import { crossings, moverOf, spaceOf } from "../roles.js";

/**
 * The unused walls of the space that a player is in after `moves`.
 * @param {House} house
 * @param {number[]} moves
 * @param {Role} role
 */
export function exits(house, moves, role) {
  const space = spaceOf(crossings(house, moves), role);
  return house.walls
    .filter(({ id, between }) => between.includes(space) && !moves.includes(id))
    .map(({ id }) => id);
}

/**
 * Whether the last of `moves` takes the Gangster into the Sheriff's space.
 * @param {House} house
 * @param {number[]} moves
 */
export function walksIntoSheriff(house, moves) {
  const crossed = crossings(house, moves);
  const last = crossed.at(-1);
  return last?.role === "gangster" && last.to === spaceOf(crossed, "sheriff");
}

/**
 * The `legal` walls and the `surrenders` that the server can be expected to list after `moves`.
 * @param {House} house
 * @param {number[]} moves
 */
export function expectedWalls(house, moves) {
  const legal = walksIntoSheriff(house, moves) ? [] : exits(house, moves, moverOf(moves.length));
  const losing = legal.filter((wall) => walksIntoSheriff(house, [...moves, wall]));
  return { legal, surrenders: losing.length < legal.length ? losing : [] };
}
