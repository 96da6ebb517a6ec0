// What the plan of a house shows about a position. It lets a board take taps before the server has spoken.
// The server still judges every move, and only it says that a game is over.

import { crossings, moverOf, otherRole, spaceOf } from "../roles.js";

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

/**
 * The spaces that have exactly one unused wall after `moves`, each with that wall.
 * @param {House} house
 * @param {number[]} moves
 */
export function lastWays(house, moves) {
  /** @type {Map<string, number[]>} */
  const unused = new Map();
  for (const { id, between } of house.walls) {
    if (!moves.includes(id))
      for (const space of between) unused.set(space, [...(unused.get(space) ?? []), id]);
  }
  return new Map([...unused].filter(([, walls]) => walls.length === 1).map(([space, [id]]) => [space, id]));
}

/**
 * `space` is where the loser stands.
 * @typedef {{reason: "caught" | "escaped" | "trapped" | "cornered", winner: Role, space: string}} Ending
 */

/**
 * How the last of `moves` has won the game for `winner`. Undefined if it has not, as after a resignation.
 * @param {House} house
 * @param {number[]} moves
 * @param {Role} winner
 * @returns {Ending | undefined}
 */
export function endingOf(house, moves, winner) {
  const crossed = crossings(house, moves);
  const loser = otherRole(winner);
  const space = spaceOf(crossed, loser);
  if (walksIntoSheriff(house, moves))
    return winner === "sheriff" ? { reason: "caught", winner, space } : undefined;
  if (moverOf(moves.length) !== loser || exits(house, moves, loser).length) return undefined;
  if (winner === "gangster") return { reason: "escaped", winner, space };
  return { reason: space === spaceOf(crossed, winner) ? "cornered" : "trapped", winner, space };
}
