// A finished game studied, on the board and in the callout.

import { board } from "../board/board.js";
import { troubleOf } from "../core/actions.js";
import { endingText, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { counts } from "../parts/stage.js";
import { moverOf } from "../roles.js";
import { causeText } from "./lesson.js";
import { moveText } from "./moves.js";
import { attemptOf, retryBoard, retryWords } from "./retry.js";
import { causeLine, forkPly, isIntro, isReal, known, shownMoves } from "./state.js";

/** @typedef {import("./drive.js").Played} Played */

/**
 * The reason for a noted move that can be seen in the position on show.
 * @param {Played} played
 */
const shownCause = ({ moves, replay }) =>
  replay.review?.notes.find(
    (note) => note.cause && String(causeLine(note, moves)) === String(shownMoves(replay, moves)),
  )?.cause ?? undefined;

/**
 * The walls that give a lost mover the best chance: the traps, or else those with the fewest right replies.
 * @param {Played} played
 */
function bestTries({ moves, replay }) {
  const tries = (isReal(replay, moves) && replay.review?.tries[shownMoves(replay, moves).length]) || [];
  const share = (/** @type {Schemas["Try"]} */ { keeping, replies }) => keeping / replies;
  const ranked = [...tries].sort((a, b) => share(a) - share(b));
  const traps = ranked.filter(({ trap }) => trap);
  const best = ranked.filter((each) => share(each) === share(ranked[0]));
  return traps.length || best.length === tries.length ? traps : best;
}

/**
 * @param {Played} played
 * @param {Partial<import("../board/board.js").BoardProps>} latest What to add to the latest position.
 * @param {boolean} marked Whether walls show what they are worth.
 */
export function replayBoard(played, latest = {}, marked = true) {
  const { house, moves, result, over, replay, send } = played;
  const attempt = attemptOf(played);
  if (attempt) return retryBoard(played, attempt);
  const shown = shownMoves(replay, moves);
  const always = { house, moves: shown, counted: counts.isOn() };
  // The final position is the game's own picture, so it invites nothing until the reader steps.
  if (replay.ply === null) return board({ ...always, winner: result?.winner, ...latest });
  if (!over) return board(always);
  const { analysis, position } = known(replay, moves);
  // An estimate is left unmarked, since a closer look at that wall may well reverse it.
  const worth = [
    ...(analysis?.moves ?? [])
      .filter(({ exact }) => exact)
      .map(({ wall, winner }) => [wall, winner === moverOf(shown.length) ? "wins" : "loses"]),
    ...bestTries(played).map(({ wall, trap }) => [wall, trap ? "trap" : "best-try"]),
  ];
  return board({
    ...always,
    legal: analysis?.moves.map((move) => move.wall) ?? position?.legal,
    marks: marked ? Object.fromEntries(worth) : undefined,
    lit: shownCause(played)?.spaces,
    winner: position?.result?.winner,
    onCross: (wall) => send({ type: "try", line: [...shown, wall], ply: shown.length + 1 }),
  });
}

/**
 * The way back from an earlier position or the reader's own line.
 * @param {Played} played
 */
export function backButton({ moves, over, replay, send }) {
  if (replay.tried) {
    return button("back-to-game", () => send({ type: "try", line: moves, ply: forkPly(replay, moves) }));
  }
  const key = isIntro(replay) ? "skip-intro" : over ? "back-to-end" : "back-to-live";
  return (
    replay.ply !== null &&
    button(key, () => send({ type: "step", ply: Infinity }), { style: over ? "" : "primary" })
  );
}

/**
 * What to say of the position on show, if that is not the latest. It has `slots` if it needs them all.
 * @param {Played} played
 * @returns {Parameters<typeof import("../parts/stage.js").callout>[0] | undefined}
 */
export function studyWords(played) {
  const { house, moves, over, replay } = played;
  if (replay.ply === null) return undefined;
  const shown = shownMoves(replay, moves);
  const attempt = attemptOf(played);
  const cause = shownCause(played);
  if (attempt) return retryWords(played, attempt);
  if (isIntro(replay)) return { title: t("intro-title"), text: t("intro-note", { count: played.opening }) };
  const { analysis, position } = known(replay, moves);
  if (over && position?.result) {
    return {
      title: t("line-ends"),
      text: cause ? causeText(house, cause) : endingText(position.result),
      role: position.result.winner,
    };
  }
  if (!over || !analysis?.moves.length) {
    const title = shown.length ? t("after-move", { ply: shown.length }) : t("before-moves");
    return {
      title,
      text: isReal(replay, moves) ? moveText(house, shown) : troubleOf("study") || t("thinking"),
    };
  }
  const { winner, exact, plies } = analysis;
  return {
    title: t(exact ? (plies ? "winning-in" : "winning") : "winning-estimate", { role: winner, count: plies }),
    text: cause ? causeText(house, cause) : wallsText(played, analysis, moverOf(shown.length)),
    role: winner,
  };
}

/**
 * What the mover can do. It names no wall on an estimate.
 * @param {Played} played
 * @param {Analysis} analysis
 * @param {Role} mover
 */
function wallsText(played, { moves }, mover) {
  const walls = moves.filter(({ winner, exact }) => exact && winner === mover).map(({ wall }) => wall);
  const [best] = bestTries(played);
  if (moves.some(({ exact }) => !exact)) return t("some-estimated");
  if (walls.length) return t("keeping-walls", { count: walls.length, total: moves.length, walls });
  return [t("no-saving-wall"), best && ` ${t(best.trap ? "here-trap" : "here-best-try", best)}`];
}
