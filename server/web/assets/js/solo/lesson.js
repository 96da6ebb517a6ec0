// The lesson's steps. Each sets a position, and asks for one move.

/** @typedef {{name: string, house: string, moves: number[], isRight: (after: Position) => boolean}} Step */

/**
 * A step that is named after the ending that it asks for.
 * @param {string} name
 * @param {string} house
 * @param {number[]} moves
 * @returns {Step}
 */
const ending = (name, house, moves) => ({
  name,
  house,
  moves,
  isRight: ({ result }) => result?.reason === name,
});

/** @type {Step[]} */
export const STEPS = [
  { name: "walls", house: "first-lesson", moves: [], isRight: () => true },
  { name: "junctions", house: "five-rooms", moves: [1, 3, 5, 7], isRight: ({ at }) => at.gangster === "E" },
  { name: "following", house: "first-lesson", moves: [1], isRight: ({ at }) => at.sheriff === "A" },
  ending("escaped", "first-lesson", [1, 2]),
  ending("caught", "first-lesson", [1, 4]),
  ending("cornered", "five-rooms", [1, 2, 4, 6, 14, 3, 11]),
  ending("trapped", "five-rooms", [1, 2, 8, 9, 12, 13, 15]),
];
