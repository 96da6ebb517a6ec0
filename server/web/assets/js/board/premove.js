// A premove is a move that is chosen during the opponent's turn, and played as soon as that is over. It is a
// list of walls, of which the first that is still legal is crossed: the one wall that was tapped, or every
// wall into the room that was. An empty list is no premove.

import { moverOf } from "../roles.js";
import { exits, expectedWalls, walksIntoSheriff } from "./exits.js";

/**
 * A premove that could not be played. It is a new object each time, so that an effect can report it once.
 * @typedef {{wall: number, why: "used" | "sheriff" | "changed"}} DroppedPremove
 */

/**
 * The walls that the player who is not to move can choose. There are none if no reply is to come.
 * @param {House} house
 * @param {number[]} moves
 */
export const premovableWalls = (house, moves) =>
  expectedWalls(house, moves).legal.length ? exits(house, moves, moverOf(moves.length + 1)) : [];

/**
 * Those of the chosen `walls` that can be a premove after `moves`.
 * @param {House} house
 * @param {number[]} moves
 * @param {number[]} walls
 */
export function asPremove(house, moves, walls) {
  const premovable = premovableWalls(house, moves);
  return walls.filter((wall) => premovable.includes(wall));
}

/**
 * What becomes of a premove once its turn has come: the `wall` to cross, or else why it is `dropped`. It never
 * walks into the Sheriff, even if no other wall is left.
 * @param {number[]} premove
 * @param {House} house
 * @param {number[]} moves With the opponent's reply.
 * @param {number[]} legal
 * @returns {{wall: number, dropped: DroppedPremove | null}}
 */
export function playPremove(premove, house, moves, legal) {
  const wall = premove.find((wall) => legal.includes(wall));
  if (!wall) return { wall: 0, dropped: { wall: premove[0], why: "used" } };
  if (walksIntoSheriff(house, [...moves, wall])) return { wall: 0, dropped: { wall, why: "sheriff" } };
  return { wall, dropped: null };
}
