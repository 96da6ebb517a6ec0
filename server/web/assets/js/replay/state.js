// Which position of a game is on show: the latest, an earlier one, or one on a line of the reader's own.

/**
 * @typedef {object} Replay
 * @property {number | null} ply The ply on show, or null to keep up with the game.
 * @property {number[] | null} tried The reader's own line, from the start of the game.
 * @property {boolean} playing Whether it steps on by itself.
 * @property {Review | null} review
 * @property {{line: string, position?: Position, analysis?: Analysis}} study What is known about a line.
 */
/**
 * @typedef {{type: "step", ply: number}
 *   | {type: "try", line: number[], ply: number}
 *   | {type: "autoplay" | "advance"}
 *   | {type: "review", review: Review}
 *   | {type: "study", line: string, position?: Position, analysis?: Analysis}} ReplayEvent
 */

/** @type {Replay} */
export const LATEST = { ply: null, tried: null, playing: false, review: null, study: { line: "none" } };

/** The moves that lead to the position on show. @param {Replay} replay @param {number[]} moves */
export const shownMoves = ({ tried, ply }, moves) => (tried ?? moves).slice(0, ply ?? undefined);

/** How many moves the line on show shares with the game. @param {Replay} replay @param {number[]} moves */
export const forkPly = ({ tried }, moves) =>
  tried?.findIndex((wall, index) => wall !== moves[index]) ?? Infinity;

/** Whether the position on show came about in the game. @param {Replay} replay @param {number[]} moves */
export const isReal = (replay, moves) => shownMoves(replay, moves).length <= forkPly(replay, moves);

/** What is known about the position on show. @param {Replay} replay @param {number[]} moves */
export function known(replay, moves) {
  const shown = shownMoves(replay, moves);
  const study = replay.study.line === String(shown) ? replay.study : undefined;
  const analysis =
    (isReal(replay, moves) ? replay.review?.positions[shown.length] : undefined) ?? study?.analysis;
  return { position: study?.position, analysis };
}

/** @param {Replay} replay @param {number} wanted @param {number[]} moves @returns {Replay} */
export function stepTo(replay, wanted, moves) {
  const tried = wanted < forkPly(replay, moves) ? null : replay.tried;
  const ply = Math.max(0, Math.min(wanted, (tried ?? moves).length));
  return { ...replay, tried, ply: tried || ply < moves.length ? ply : null };
}

/** Any other event changes nothing. @param {Replay} replay @param {ReplayEvent | {type: string}} given @param {number[]} moves @returns {Replay} */
export function updateReplay(replay, given, moves) {
  const event = /** @type {ReplayEvent} */ (given);
  const [ply, plies] = [shownMoves(replay, moves).length, (replay.tried ?? moves).length];
  switch (event.type) {
    case "step":
      return stepTo({ ...replay, playing: false }, event.ply, moves);
    case "try": {
      const tried = event.line.every((wall, index) => wall === moves[index]) ? null : event.line;
      return stepTo({ ...replay, tried, playing: false }, event.ply, moves);
    }
    case "autoplay":
      if (replay.playing || !plies) return { ...replay, playing: false };
      return stepTo({ ...replay, playing: true }, ply < plies ? ply : 0, moves);
    case "advance":
      return replay.playing ? stepTo({ ...replay, playing: ply + 1 < plies }, ply + 1, moves) : replay;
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
