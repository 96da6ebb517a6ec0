// What training and the run share: how a puzzle is put to its solver.

import { emblem } from "../board/figures.js";
import { getHouse } from "../core/api.js";
import { t } from "../core/words.js";
import { goalText } from "./today.js";

/**
 * @param {Schemas["Puzzle"]} puzzle
 * @returns {Promise<import("../solo/puzzle.js").Posed>}
 */
export const pose = async ({ house_id, moves, position }) => ({
  house: await getHouse(house_id),
  opening: moves,
  position,
});

/**
 * The goal, beside the head of the character whom the solver moves.
 * @param {Schemas["Puzzle"]} puzzle
 */
export const goalTitle = (puzzle) => [emblem(puzzle.role), " ", goalText(puzzle)];

/**
 * Who the solver is, and how that side wins.
 * @param {Schemas["Puzzle"]} puzzle
 */
export const howToWinText = ({ role }) => t(`puzzle-how-${role}`);
