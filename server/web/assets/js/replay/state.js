// Which position of a game is on show: the latest, an earlier one, or one on a line of the reader's own.

/**
 * @typedef {object} Replay
 * @property {number | null} ply The ply on show, or null to keep up with the game.
 * @property {number[] | null} tried The reader's own line, from the start of the game.
 * @property {boolean} playing Whether autoplay is on.
 * @property {boolean} intro Whether autoplay is showing the opening of a game that is about to begin.
 * @property {{ply: number, answers: number[], revealed: boolean} | null} retry
 *   An attempt to find a better move.
 * @property {Review | null} review
 * @property {{line: string, position?: Position, analysis?: Analysis}} study
 *   What the server has said about one position. `line` is its moves, joined by commas.
 */
/**
 * @typedef {{type: "step", ply: number}
 *   | {type: "try" | "show", line: number[], ply: number}
 *   | {type: "autoplay" | "advance" | "reveal"}
 *   | {type: "retry", ply: number}
 *   | {type: "answer", wall: number}
 *   | {type: "review", review: Review}
 *   | {type: "study", line: string, position?: Position, analysis?: Analysis}} ReplayEvent
 */

/**
 * Shows the latest position, and keeps up with the game.
 * @type {Replay}
 */
export const LATEST = {
  ply: null,
  tried: null,
  playing: false,
  intro: false,
  retry: null,
  review: null,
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
 * The moves up to where a note's cause can be seen.
 * @param {Schemas["Note"]} note
 * @param {number[]} moves
 */
export const causeLine = ({ ply, cause }, moves) => [...moves.slice(0, ply), ...(cause?.line ?? [])];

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
  const analysis =
    (isFromGame(replay, moves) ? replay.review?.positions[shown.length] : undefined) ?? study?.analysis;
  return { position: study?.position, analysis };
}

/**
 * Shows the position after `wanted` moves, or the nearest there is. Stepping back past the start of the
 * reader's own line drops that line.
 * @param {Replay} replay
 * @param {number} wanted
 * @param {number[]} moves
 * @returns {Replay}
 */
export function stepTo(replay, wanted, moves) {
  const tried = wanted < forkPly(replay, moves) ? null : replay.tried;
  const ply = Math.max(0, Math.min(wanted, (tried ?? moves).length));
  return { ...replay, retry: null, tried, ply: tried || ply < moves.length ? ply : null };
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
  const ply = shownMoves(replay, moves).length;
  const plies = (replay.tried ?? moves).length;
  switch (event.type) {
    case "step":
      return stepTo({ ...replay, playing: false }, event.ply, moves);
    case "try": {
      const tried = event.line.every((wall, index) => wall === moves[index]) ? null : event.line;
      return stepTo({ ...replay, tried, playing: false }, event.ply, moves);
    }
    // Like "try", but at the end of the game it studies the last position instead of returning to the result.
    case "show":
      return { ...updateReplay(replay, { ...event, type: "try" }, moves), ply: event.ply };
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
    case "study": {
      if (event.line !== String(shownMoves(replay, moves))) return replay;
      const { type, ...news } = event;
      return { ...replay, study: { ...(replay.study.line === event.line && replay.study), ...news } };
    }
    default:
      return replay;
  }
}
