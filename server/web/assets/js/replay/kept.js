// What a tab keeps of a board that is not saved as a study, so that a reload loses no variation or comment.

import { remembered } from "../core/storage.js";

/**
 * `mine` is the reader's tree, and `base` the tree that they started from.
 * @typedef {{base: StudyPosition[], mine: StudyPosition[]}} Kept
 */

/**
 * A game's page and its analysis board use the same name, and so show the same variations.
 * @param {string} name What the board was opened from, such as "game ID".
 */
export const keptBoard = (name) => remembered(`board ${name}`, /** @type {Kept | null} */ (null), "tab");
