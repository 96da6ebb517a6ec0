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
import { causeLine, forkPly, isFromGame, isIntro, knownAboutShown, shownMoves } from "./state.js";

/** @typedef {import("./effects.js").Played} Played */

/**
 * If the position on show is the one that demonstrates why a move loses, that reason.
 * @param {Played} played
 */
const shownCause = ({ moves, replay }) =>
  replay.review?.notes.find(
    (note) => note.cause && String(causeLine(note, moves)) === String(shownMoves(replay, moves)),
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
 * @param {Played} played
 * @param {Partial<import("../board/board.js").BoardProps>} latest What to add to the latest position.
 * @param {boolean} marked Whether walls show what they are worth.
 */
export function replayBoard(played, latest = {}, marked = true) {
  const { house, moves, result, over, replay, send } = played;
  const attempt = attemptOf(played);
  if (attempt) return retryBoard(played, attempt);
  const shown = shownMoves(replay, moves);
  const shared = { house, moves: shown, counted: countsOption.isOn() };
  // The latest position gets no marks from the engine. Those appear once the reader steps back.
  if (replay.ply === null) return board({ ...shared, winner: result?.winner, ...latest });
  if (!over) return board(shared);
  const { analysis, position } = knownAboutShown(replay, moves);
  // An estimate is left unmarked, since a closer look at that wall may well reverse it.
  const worth = [
    ...(analysis?.moves ?? [])
      .filter(({ exact }) => exact)
      .map(({ wall, winner }) => [wall, winner === moverOf(shown.length) ? "wins" : "loses"]),
    ...bestTries(played).map(({ wall, trap }) => [wall, trap ? "trap" : "best-try"]),
  ];
  return board({
    ...shared,
    legal: analysis?.moves.map((move) => move.wall) ?? (position ?? expectedWalls(house, shown)).legal,
    // Tapping the room that the line went to next stays on that line.
    favoured: (replay.tried ?? moves)[shown.length],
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
  if (replay.ply === null) return null;
  let key = over ? "back-to-end" : "back-to-live";
  if (isIntro(replay)) key = "skip-intro";
  return button(key, () => send({ type: "step", ply: Infinity }), { style: over ? "" : "primary" });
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
  const cause = shownCause(played);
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
  if (!over || !analysis?.moves.length) {
    const title = shown.length ? t("after-move", { ply: shown.length }) : t("before-moves");
    return {
      title,
      text: isFromGame(replay, moves) ? moveText(house, shown) : errorText("study") || t("thinking"),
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
