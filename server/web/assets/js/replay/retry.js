// "Try again": the position before one of a player's bad moves, in which they look for a better one.

import { board } from "../board/board.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { counts } from "../parts/stage.js";

/** @typedef {import("./drive.js").Played} Played */

/**
 * The attempt under way, if any, with its note and the player's next one.
 * @param {Played} played
 */
export function attemptOf({ moves, replay: { retry, review } }) {
  const note = review?.notes.find(({ ply }) => ply === retry?.ply);
  if (!retry || !review || !note) return undefined;
  const next = review.notes.find(
    ({ ply, role, better }) => ply > note.ply && role === note.role && better.length,
  );
  const found = retry.answers.find((wall) => note.better.includes(wall));
  return { ...retry, note, next, found, made: moves[note.ply - 1], before: review.positions[note.ply - 1] };
}

/** @typedef {NonNullable<ReturnType<typeof attemptOf>>} Attempt */

/** @param {Played} played @param {Attempt} attempt */
export function retryBoard({ house, moves, send }, { ply, answers, revealed, note, found, made, before }) {
  const always = { house, moves: moves.slice(0, ply - 1), counted: counts.isOn() };
  if (found) return board({ ...always, moves: [...always.moves, found] });
  const marks = [
    ...[made, ...answers].map((wall) => [wall, "worse"]),
    ...(revealed ? note.better.map((wall) => [wall, "better"]) : []),
  ];
  return board({
    ...always,
    legal: before.moves.map(({ wall }) => wall),
    marks: Object.fromEntries(marks),
    onCross: (wall) => send({ type: "answer", wall }),
  });
}

/**
 * The whole callout.
 * @param {Played} played
 * @param {Attempt} attempt
 */
export function retryWords({ send }, { ply, answers, revealed, note, next, found, made, before }) {
  const { role, mark, better } = note;
  const isOver = found || revealed;
  const last = answers.at(-1);
  // An estimate must not call a wall wrong as if that were known.
  const isSure = before.moves.every(({ wall, exact }) => exact || wall !== last);
  const text = found
    ? t("retry-right", { mark, wall: found })
    : revealed
      ? t("retry-answer", { walls: better, count: better.length })
      : last
        ? t(isSure ? "retry-wrong" : "retry-unsure", { mark, wall: last })
        : t("retry-task", { mark, wall: made });
  const slots = [
    isOver &&
      next &&
      button("retry-next", () => send({ type: "retry", ply: next.ply }), { style: "primary" }),
    !isOver && button("retry-reveal", () => send({ type: "reveal" })),
    button("retry-done", () => send({ type: "step", ply: ply - 1 }), {
      style: isOver && !next ? "primary" : "",
    }),
  ];
  return { title: t(found ? "retry-found" : "retry-title", { ply, role }), text, role, slots };
}
