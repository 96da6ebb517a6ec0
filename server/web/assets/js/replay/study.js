// The board and the callout for whichever position of a game is on show, with what the engine says of it.

import { board } from "../board/board.js";
import { expectedWalls } from "../board/exits.js";
import { errorText } from "../core/actions.js";
import { endingText, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { countsOption } from "../parts/stage.js";
import { moverOf } from "../roles.js";
import { moveText } from "./moves.js";
import { attemptOf, retryBoard, retryCallout } from "./retry.js";
import { causeText } from "./review-panel.js";
import { causeLine, causePly, forkPly, isFromGame, isIntro, knownAboutShown, shownMoves } from "./state.js";
import { nodeAt } from "./tree.js";

/** @typedef {import("../board/board.js").BoardProps} BoardProps */
/** @typedef {import("./effects.js").Played} Played */

/**
 * If the position on show is the one that demonstrates why a move loses, that reason.
 * @param {Played} played
 */
const shownCause = ({ moves, replay }) =>
  replay.review?.notes.find(
    (note) =>
      note.cause &&
      String(causeLine(note, moves).slice(0, causePly(note))) === String(shownMoves(replay, moves)),
  )?.cause ?? undefined;

/**
 * The walls that give a losing mover the best chance: the traps, or else those that leave the opponent the
 * smallest share of winning replies. Empty if all walls are alike.
 * @param {Played} played
 */
function bestTries({ moves, replay }) {
  const tries = (isFromGame(replay, moves) && replay.review?.tries[shownMoves(replay, moves).length]) || [];
  const share = (/** @type {Schemas["Try"]} */ { keeping, replies }) => keeping / replies;
  const ranked = [...tries].sort((a, b) => share(a) - share(b));
  const traps = ranked.filter(({ trap }) => trap);
  const best = ranked.filter((each) => share(each) === share(ranked[0]));
  return traps.length || best.length === tries.length ? traps : best;
}

/**
 * What the engine's verdicts add to the board.
 * @param {Played} played
 * @returns {Partial<BoardProps>}
 */
function verdictsOnBoard(played) {
  const { moves, replay } = played;
  const mover = moverOf(shownMoves(replay, moves).length);
  const walls = knownAboutShown(replay, moves).analysis?.moves ?? [];
  // An estimate does not colour its wall, since a closer look at that wall may well reverse it.
  const worth = [
    ...walls
      .filter(({ exact }) => exact)
      .map(({ wall, winner }) => [wall, winner === mover ? "wins" : "loses"]),
    ...bestTries(played).map(({ wall, trap }) => [wall, trap ? "trap" : "best-try"]),
  ];
  const tags = walls.map(({ wall, winner, exact, plies }) => [
    wall,
    { wins: winner === mover, exact, plies },
  ]);
  return {
    marks: Object.fromEntries(worth),
    verdicts: Object.fromEntries(tags),
    lit: shownCause(played)?.spaces,
  };
}

/**
 * The board of a position that is being studied, on which any move can be tried.
 * @param {Played} played
 * @returns {BoardProps}
 */
export function studiedBoardProps(played) {
  const { house, moves, replay, send } = played;
  const shown = shownMoves(replay, moves);
  const { analysis, position } = knownAboutShown(replay, moves);
  return {
    house,
    moves: shown,
    counted: countsOption.isOn(),
    legal: analysis?.moves.map((move) => move.wall) ?? (position ?? expectedWalls(house, shown)).legal,
    // Tapping the room that the line went to next stays on that line.
    favoured: (replay.tried ?? moves)[shown.length],
    ...(replay.verdicts && verdictsOnBoard(played)),
    drawings: nodeAt(replay.tree, shown)?.marks,
    winner: position?.result?.winner,
    onCross: (wall) => send({ type: "try", line: [...shown, wall], ply: shown.length + 1 }),
  };
}

/**
 * @param {Played} played
 * @param {Partial<BoardProps>} latest What to add to the latest position.
 * @param {Partial<BoardProps>} studied What to add to any other, once the game is over.
 */
export function replayBoard(played, latest = {}, studied = {}) {
  const { house, moves, result, over, replay } = played;
  const attempt = attemptOf(played);
  if (attempt) return retryBoard(played, attempt);
  const shared = { house, moves: shownMoves(replay, moves), counted: countsOption.isOn() };
  // The latest position gets no marks from the engine. Those appear once the reader steps back.
  if (replay.ply === null) return board({ ...shared, winner: result?.winner, ...latest });
  return board(over ? { ...studiedBoardProps(played), ...studied } : shared);
}

/**
 * Leads from a variation to the position at which it leaves the game.
 * @param {Played} played
 */
export const backToGameButton = ({ moves, replay, send }) =>
  button("back-to-game", () => send({ type: "try", line: moves, ply: forkPly(replay, moves) }), {
    off: !replay.tried,
  });

/**
 * The way back from an earlier position or a variation.
 * @param {Played} played
 */
export function backButton(played) {
  const { result, replay, send } = played;
  if (replay.tried) return backToGameButton(played);
  if (replay.ply === null) return null;
  let key = result ? "back-to-end" : "back-to-live";
  if (isIntro(replay)) key = "skip-intro";
  return button(key, () => send({ type: "step", ply: Infinity }), { style: result ? "" : "primary" });
}

/**
 * What the callout says of the position on show, or undefined if that is the latest. During "Try again" it
 * has `slots` too.
 * @param {Played} played
 * @returns {Parameters<typeof import("../parts/stage.js").callout>[0] | undefined}
 */
export const studyCallout = (played) =>
  played.replay.ply === null ? undefined : { ...positionWords(played), inReview: played.over };

/** @param {Played} played @returns {Parameters<typeof import("../parts/stage.js").callout>[0]} */
function positionWords(played) {
  const { house, moves, over, replay } = played;
  const shown = shownMoves(replay, moves);
  const attempt = attemptOf(played);
  const cause = replay.verdicts && shownCause(played);
  if (attempt) return retryCallout(played, attempt);
  if (isIntro(replay)) return { title: t("intro-title"), text: t("intro-note", { count: played.opening }) };
  const { analysis, position } = knownAboutShown(replay, moves);
  if (over && position?.result) {
    return {
      title: t("line-ends"),
      text: cause ? causeText(house, cause) : endingText(position.result),
      role: position.result.winner,
    };
  }
  if (!over || !replay.verdicts || !analysis?.moves.length) {
    return {
      title: shown.length ? t("after-move", { ply: shown.length }) : t("before-moves"),
      text: errorText("study") || moveText(house, shown),
    };
  }
  const { winner, exact, plies } = analysis;
  const provedKey = plies ? "winning-in" : "winning";
  return {
    title: t(exact ? provedKey : "winning-estimate", { role: winner, count: plies }),
    text: cause ? causeText(house, cause) : wallsText(played, analysis, moverOf(shown.length)),
    role: winner,
  };
}

/**
 * Which walls win for the mover. No wall is named while any is only estimated.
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
