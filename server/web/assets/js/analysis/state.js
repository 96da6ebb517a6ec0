// The state of the analysis board: a replay, and the tools that work on it.

import { LATEST, shownMoves, updateReplay } from "../replay/state.js";
import { nodeAt, treeOf } from "../replay/tree.js";

/**
 * What the board is opened from.
 * @typedef {object} Source
 * @property {string} name Tells it from other sources, for what the tab keeps.
 * @property {string} title
 * @property {House} house
 * @property {StudyPosition[]} positions The variations, comments and marks that it comes with.
 * @property {number[]} start The line whose position is shown first, unless the address names another.
 * @property {boolean} verdicts Whether the engine's verdicts are shown at first.
 * @property {Game} [game] The game that is on show. Its moves cannot be deleted.
 * @property {string} [gameId] The game's id, if this server has it.
 * @property {string} [record] The text of the record that was opened.
 * @property {Study} [study]
 * @property {(query: {wait?: boolean}) => Promise<Review | null>} [readReview]
 * @property {() => View} [about] What its page adds above the list of moves.
 * @property {View} [below] What its page adds under the whole board.
 */
/**
 * @typedef {object} Desk
 * @property {Source} source
 * @property {import("../replay/state.js").Replay} replay
 * @property {string} title
 * @property {boolean} drawing Whether a press on the board draws, instead of moving.
 * @property {BoardMark["colour"]} colour
 * @property {boolean} projector
 * @property {{isSaved: boolean, problem: string}} saving How far the reader's own study is saved.
 */
/**
 * @typedef {import("../replay/state.js").ReplayEvent
 *   | {type: "projector", on: boolean}
 *   | {type: "merged", title: string, tree: import("../replay/tree.js").Tree}
 *   | {type: "set", changes: Partial<Pick<Desk, "title" | "drawing" | "colour" | "saving">>}} DeskEvent
 */
/** @typedef {import("../core/store.js").Store<Desk, DeskEvent>} DeskStore */

/** These are the server's limits on a study, which the board keeps to as it is edited. */
export const LIMITS = { title: 80, comment: 2000, marks: 40, moves: 3000 };

/** @type {number[]} */
const NO_MOVES = [];

/** @param {Desk} desk */
export const gameMoves = ({ source }) => source.game?.moves ?? NO_MOVES;

/** @param {Desk} desk */
export const shownLine = (desk) => shownMoves(desk.replay, gameMoves(desk));

/**
 * The comment and the marks of the position on show.
 * @param {Desk} desk
 */
export const shownNotes = (desk) => nodeAt(desk.replay.tree, shownLine(desk)) ?? { comment: "", marks: [] };

/**
 * @param {Desk} desk
 * @param {DeskStore["send"]} send
 * @returns {import("../replay/effects.js").Played}
 */
export function playedOf(desk, send) {
  const { house, game } = desk.source;
  const ofGame = game && { opening: game.opening.length, times: game.move_times_ms, result: game.result };
  return { house, moves: gameMoves(desk), ...ofGame, over: true, replay: desk.replay, send };
}

/** @param {Source} source @returns {Desk} */
export function initialDesk(source) {
  /** @type {Desk} */
  const empty = {
    source,
    replay: { ...LATEST, verdicts: source.verdicts },
    title: source.title,
    drawing: false,
    colour: "green",
    projector: false,
    saving: { isSaved: true, problem: "" },
  };
  const filled = update(empty, { type: "tree", tree: treeOf(source.positions) });
  return update(filled, { type: "try", line: source.start, ply: source.start.length });
}

/**
 * @param {Desk} desk
 * @param {DeskEvent} event
 * @returns {Desk}
 */
export function update(desk, event) {
  switch (event.type) {
    case "set":
      return { ...desk, ...event.changes };
    case "merged":
      return update({ ...desk, title: event.title }, { type: "tree", tree: event.tree });
    case "projector": {
      const verdicts = !event.on && desk.source.verdicts;
      return update({ ...desk, projector: event.on, drawing: false }, { type: "verdicts", on: verdicts });
    }
  }
  const moves = gameMoves(desk);
  const changed = updateReplay(desk.replay, event, moves);
  // A class is asked about each position anew, so on a projector a verdict is shown for one position only.
  const hidesVerdicts = desk.projector && String(shownMoves(changed, moves)) !== String(shownLine(desk));
  // Unlike on a game's page, the last position is studied like any other, so `ply` is never null.
  const replay = {
    ...changed,
    ply: changed.ply ?? moves.length,
    verdicts: changed.verdicts && !hidesVerdicts,
  };
  return { ...desk, replay };
}
