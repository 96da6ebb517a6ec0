// A finished game studied: on the board, in words, and as a strip of who was winning.

import { board } from "../board/board.js";
import { isPending, troubleOf } from "../core/actions.js";
import { classes, h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { button, waiting } from "../parts/buttons.js";
import { counts } from "../parts/stage.js";
import { moverOf } from "../roles.js";
import { moveText } from "./moves.js";
import { forkPly, isReal, known, shownMoves } from "./state.js";

/** @typedef {import("./drive.js").Played} Played */

/** @param {Played} played @param {Partial<import("../board/board.js").BoardProps>} latest What to add to the latest position. @param {boolean} marked Whether walls show what they are worth. */
export function replayBoard({ house, moves, result, over, replay, send }, latest = {}, marked = true) {
  const shown = shownMoves(replay, moves);
  const always = { house, moves: shown, counted: counts.isOn() };
  // The final position is the game's own picture, so it invites nothing until the reader steps.
  if (replay.ply === null) return board({ ...always, winner: result?.winner, ...latest });
  if (!over) return board(always);
  const { analysis, position } = known(replay, moves);
  const worth = analysis?.moves.map(({ wall, winner }) => [
    wall,
    winner === moverOf(shown.length) ? "wins" : "loses",
  ]);
  return board({
    ...always,
    legal: analysis?.moves.map((move) => move.wall) ?? position?.legal,
    marks: marked && worth ? Object.fromEntries(worth) : undefined,
    winner: position?.result?.winner,
    onCross: (wall) => send({ type: "try", line: [...shown, wall], ply: shown.length + 1 }),
  });
}

/** The way back from an earlier position or the reader's own line. @param {Played} played */
export function backButton({ moves, over, replay, send }) {
  if (replay.tried)
    return button("back-to-game", () => send({ type: "try", line: moves, ply: forkPly(replay, moves) }));
  const key = over ? "back-to-end" : "back-to-live";
  return (
    replay.ply !== null &&
    button(key, () => send({ type: "step", ply: Infinity }), { style: over ? "" : "primary" })
  );
}

/** What to say of the position on show, if that is not the latest. @param {Played} played */
export function studyWords({ house, moves, over, replay }) {
  if (replay.ply === null) return undefined;
  const shown = shownMoves(replay, moves);
  const { analysis, position } = known(replay, moves);
  if (over && position?.result)
    return { title: t("line-ends"), text: endingText(position.result), role: position.result.winner };
  if (!over || !analysis?.moves.length) {
    const title = shown.length ? t("after-move", { ply: shown.length }) : t("before-moves");
    return {
      title,
      text: isReal(replay, moves) ? moveText(house, shown) : troubleOf("study") || t("thinking"),
    };
  }
  const { winner, exact, plies } = analysis;
  const keeping = analysis.moves
    .filter((move) => move.winner === moverOf(shown.length))
    .map((move) => move.wall);
  const how = keeping.length
    ? t("keeping-walls", { count: keeping.length, total: analysis.moves.length, walls: keeping })
    : t("no-saving-wall");
  return {
    title: t(exact ? (plies ? "winning-in" : "winning") : "winning-estimate", { role: winner, count: plies }),
    text: [how, exact && analysis.moves.some((move) => !move.exact) && ` ${t("some-estimated")}`],
    role: winner,
  };
}

/** The Gangster's positions rise above the line and the Sheriff's hang below it. @param {Played} played @param {Review} review */
function strip({ moves, replay, send }, review) {
  const current = isReal(replay, moves) ? shownMoves(replay, moves).length : -1;
  const cells = review.positions.map(({ winner, exact }, ply) =>
    h("span", {
      class: classes(winner, !exact && "estimate", ply === current && "current"),
      title: `${ply}: ${t(exact ? "winning" : "winning-estimate", { role: winner })}`,
      onclick: () => send({ type: "try", line: moves, ply }),
    }),
  );
  return h("div", { class: "strip", role: "img", "aria-label": t("strip-label") }, cells);
}

/** The review comes from the load named "review". @param {Played} played */
export function reviewPanel(played) {
  const { moves, over, replay, send } = played;
  const { review } = replay;
  if (!over) return false;
  const item = (/** @type {Schemas["Mistake"]} */ mistake) => {
    const { ply, better, exact } = mistake;
    const show = () => send({ type: "try", line: [...moves.slice(0, ply - 1), ...better], ply: ply - 1 });
    const words = t("better-line", { walls: better.slice(0, 4) });
    return h(
      "li",
      {},
      t(exact ? "mistake" : "mistake-estimate", mistake),
      " ",
      button("better-line", show, { style: "link", words }),
    );
  };
  return h(
    "div",
    { class: "review stack tight" },
    review && strip(played, review),
    review &&
      (review.mistakes.length
        ? h("ul", { class: "mistakes" }, review.mistakes.map(item))
        : h("p", { class: "soft" }, t("no-mistakes"))),
    !review && (isPending("review") || troubleOf("review")) && waiting("review", "reviewing"),
    h("p", { class: "soft" }, t("step-hint")),
  );
}
