// Which position of a game is on show: the latest, an earlier one, or one in a variation. A board that shows
// no game works the same way, as a game without moves.

import {
  changeAt,
  EMPTY_TREE,
  forksOn,
  lineThrough,
  nodeAt,
  promoted,
  startsWith,
  variationStart,
  withLine,
  withoutLine,
} from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */

/**
 * @typedef {object} Replay
 * @property {number | null} ply The ply on show, or null to keep up with the game.
 * @property {number[] | null} tried The line that is being stepped through, unless that is the game.
 * @property {Tree} tree The variations, comments and marks. It is empty until there are any.
 * @property {boolean} verdicts Whether the engine's verdicts are shown.
 * @property {boolean} playing Whether autoplay is on.
 * @property {boolean} intro Whether autoplay is showing the opening of a game that is about to begin.
 * @property {{ply: number, answers: number[], revealed: boolean} | null} retry
 *   An attempt to find a better move.
 * @property {Review | null} review
 * @property {Record<string, Analysis>} deeper The longer searches that the reader has asked for, by their lines.
 * @property {{line: string, position?: Position, analysis?: Analysis}} study
 *   What the server has said about one position. `line` is its moves, joined by commas.
 */
/**
 * @typedef {{type: "step", ply: number}
 *   | {type: "try" | "show", line: number[], ply: number}
 *   | {type: "autoplay" | "advance" | "reveal" | "promote" | "prune"}
 *   | {type: "turn", by: number}
 *   | {type: "annotate", comment?: string, marks?: BoardMark[]}
 *   | {type: "tree", tree: Tree}
 *   | {type: "verdicts", on: boolean}
 *   | {type: "retry", ply: number}
 *   | {type: "answer", wall: number}
 *   | {type: "review", review: Review}
 *   | {type: "deeper", line: string, analysis: Analysis}
 *   | {type: "study", line: string, position?: Position, analysis?: Analysis}} ReplayEvent
 */

/**
 * Shows the latest position, and keeps up with the game.
 * @type {Replay}
 */
export const LATEST = {
  ply: null,
  tried: null,
  tree: EMPTY_TREE,
  verdicts: true,
  playing: false,
  intro: false,
  retry: null,
  review: null,
  deeper: {},
  study: { line: "none" },
};

/**
 * Plays a game's opening out, and ends at its latest position.
 * @type {Replay}
 */
export const INTRO = { ...LATEST, ply: 0, playing: true, intro: true };

/** @param {Replay} replay */
export const isIntro = ({ playing, intro }) => playing && intro;

/**
 * The game up to a note's move, and then the line of its cause.
 * @param {Schemas["Note"]} note
 * @param {number[]} moves
 */
export const causeLine = ({ ply, cause }, moves) => [...moves.slice(0, ply), ...(cause?.line ?? [])];

/**
 * How many moves of its `causeLine` show a note's cause. A winning reply's line runs to the end of the game, so it
 * is shown from the reply on.
 * @param {Schemas["Note"]} note
 */
export const causePly = ({ ply, cause }) =>
  ply + (cause?.kind === "winning_reply" ? 1 : (cause?.line.length ?? 0));

/**
 * The moves that lead to the position on show.
 * @param {Replay} replay
 * @param {number[]} moves
 */
export const shownMoves = ({ tried, ply }, moves) => (tried ?? moves).slice(0, ply ?? undefined);

/**
 * How many moves the reader's own line shares with the game, or Infinity if there is no such line.
 * @param {Replay} replay
 * @param {number[]} moves
 */
export const forkPly = ({ tried }, moves) =>
  tried?.findIndex((wall, index) => wall !== moves[index]) ?? Infinity;

/**
 * Whether the position on show came about in the game.
 * @param {Replay} replay
 * @param {number[]} moves
 */
export const isFromGame = (replay, moves) => shownMoves(replay, moves).length <= forkPly(replay, moves);

/**
 * What is known about the position on show.
 * @param {Replay} replay
 * @param {number[]} moves
 */
export function knownAboutShown(replay, moves) {
  const shown = shownMoves(replay, moves);
  const study = replay.study.line === String(shown) ? replay.study : undefined;
  const reviewed = isFromGame(replay, moves) ? replay.review?.positions[shown.length] : undefined;
  const known = [replay.deeper[String(shown)], reviewed, study?.analysis];
  // A review's proof may come after a longer search that found only an estimate.
  const analysis = known.find((each) => each?.moves.every(({ exact }) => exact)) ?? known.find(Boolean);
  return { position: study?.position, analysis };
}

/**
 * The line on show, if it is not the game, or else null. It goes on from `beginning` by the main moves.
 * @param {Tree} tree
 * @param {number[]} beginning
 * @param {number[]} moves
 */
function triedFrom(tree, beginning, moves) {
  const line = lineThrough(withLine(tree, moves), beginning);
  // Moves that were added after the game's end are shown only once one of them has been chosen.
  const isGame = moves.length ? startsWith(moves, beginning) && startsWith(line, moves) : !line.length;
  return isGame ? null : line;
}

/**
 * Shows the position after `wanted` moves, or the nearest there is. Stepping back past the start of a variation
 * leaves it, so that stepping forward then follows the main moves.
 * @param {Replay} replay
 * @param {number} wanted
 * @param {number[]} moves
 * @returns {Replay}
 */
export function stepTo(replay, wanted, moves) {
  const line = replay.tried ?? moves;
  const ply = Math.max(0, Math.min(wanted, line.length));
  const start = Math.max(variationStart(replay.tree, line), startsWith(line, moves) ? moves.length : 0);
  const tried = ply < start ? triedFrom(replay.tree, line.slice(0, ply), moves) : replay.tried;
  return { ...replay, retry: null, tried, ply: tried || ply < moves.length ? ply : null };
}

/**
 * Adds `line` to the tree if it is new, and shows its position after `ply` moves.
 * @param {Replay} replay
 * @param {number[]} line
 * @param {number} ply
 * @param {number[]} moves
 */
function goAlong(replay, line, ply, moves) {
  const tree = withLine(withLine(replay.tree, moves), line);
  return stepTo({ ...replay, tree, tried: triedFrom(tree, line, moves), playing: false }, ply, moves);
}

/**
 * Takes another tree, and stays as near to the position on show as that tree allows.
 * @param {Replay} replay
 * @param {Tree} given
 * @param {number[]} moves
 */
function withTree(replay, given, moves) {
  const tree = withLine(given, moves);
  const line = (replay.tried ?? moves).filter((_, index, all) => nodeAt(tree, all.slice(0, index + 1)));
  const ply = Math.min(shownMoves(replay, moves).length, line.length);
  return { ...goAlong({ ...replay, tree }, line, ply, moves), retry: replay.retry };
}

/**
 * The fork among whose moves "another variation" chooses. That is the last one on the way to the position on
 * show, or the position's own, unless the move that was just made has alternatives too.
 * @param {Replay} replay
 * @param {number[]} moves
 */
export function nearestFork(replay, moves) {
  const ply = shownMoves(replay, moves).length;
  const forks = forksOn(replay.tree, (replay.tried ?? moves).slice(0, ply + 1));
  return forks.find((fork) => fork.ply === ply - 1) ?? forks.at(-1);
}

/**
 * An event that is not a `ReplayEvent` changes nothing, so a page can pass all of its events in.
 * @param {Replay} replay
 * @param {ReplayEvent | {type: string}} given
 * @param {number[]} moves
 * @returns {Replay}
 */
export function updateReplay(replay, given, moves) {
  const event = /** @type {ReplayEvent} */ (given);
  const shown = shownMoves(replay, moves);
  const ply = shown.length;
  const plies = (replay.tried ?? moves).length;
  switch (event.type) {
    case "step":
      return stepTo({ ...replay, playing: false }, event.ply, moves);
    case "try":
      return goAlong(replay, event.line, event.ply, moves);
    // Like "try", but at the end of the game it studies the last position instead of returning to the result.
    case "show":
      return { ...goAlong(replay, event.line, event.ply, moves), ply: event.ply };
    case "turn": {
      const fork = nearestFork(replay, moves);
      if (!fork) return replay;
      const wall = fork.walls[(fork.taken + event.by + fork.walls.length) % fork.walls.length];
      return goAlong(replay, [...shown.slice(0, fork.ply), wall], fork.ply + 1, moves);
    }
    case "promote":
      return withTree(replay, promoted(replay.tree, shown), moves);
    case "prune":
      return isFromGame(replay, moves) ? replay : withTree(replay, withoutLine(replay.tree, shown), moves);
    case "annotate": {
      const { type, ...notes } = event;
      const tree = changeAt(withLine(replay.tree, moves), shown, (node) => ({ ...node, ...notes }));
      return { ...replay, tree, playing: false };
    }
    case "tree":
      return withTree(replay, event.tree, moves);
    case "verdicts":
      return { ...replay, verdicts: event.on, retry: null };
    case "autoplay":
      if (replay.playing || !plies) return { ...replay, playing: false };
      return stepTo({ ...replay, playing: true, intro: false }, ply < plies ? ply : 0, moves);
    case "advance":
      return replay.playing ? stepTo({ ...replay, playing: ply + 1 < plies }, ply + 1, moves) : replay;
    case "retry": {
      const before = stepTo({ ...replay, tried: null, playing: false }, event.ply - 1, moves);
      return { ...before, retry: { ply: event.ply, answers: [], revealed: false } };
    }
    case "answer":
      return {
        ...replay,
        retry: replay.retry && { ...replay.retry, answers: [...replay.retry.answers, event.wall] },
      };
    case "reveal":
      return { ...replay, retry: replay.retry && { ...replay.retry, revealed: true } };
    case "review":
      return { ...replay, review: event.review };
    case "deeper":
      return { ...replay, deeper: { ...replay.deeper, [event.line]: event.analysis } };
    case "study": {
      if (event.line !== String(shown)) return replay;
      const { type, ...news } = event;
      return { ...replay, study: { ...(replay.study.line === event.line && replay.study), ...news } };
    }
    default:
      return replay;
  }
}
