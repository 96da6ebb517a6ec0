// "Try again": the position before one of a player's bad moves, in which they look for a better one.

import { board } from "../board/board.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { countsOption } from "../parts/stage.js";
import { followBestLine } from "./effects.js";

/** @typedef {import("./effects.js").Played} Played */

/**
 * The attempt under way, if any. `note` is the review's note on the bad move, `made` that move, `found` a
 * better wall that the reader has tried, and `next` the same player's next bad move.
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
  const shared = { house, moves: moves.slice(0, ply - 1), counted: countsOption.isOn() };
  if (found) return board({ ...shared, moves: [...shared.moves, found] });
  const marks = [
    ...[made, ...answers].map((wall) => [wall, "worse"]),
    ...(revealed ? note.better.map((wall) => [wall, "better"]) : []),
  ];
  return board({
    ...shared,
    legal: before.moves.map(({ wall }) => wall),
    marks: Object.fromEntries(marks),
    onCross: (wall) => send({ type: "answer", wall }),
  });
}

/**
 * The title, text and buttons of the callout during an attempt.
 * @param {Played} played
 * @param {Attempt} attempt
 */
export function retryCallout(played, { ply, answers, revealed, note, next, found, made, before }) {
  const { moves, send } = played;
  const { role, mark, better } = note;
  const isOver = found || revealed;
  const last = answers.at(-1);
  // A wall that is only estimated to be worse is not called wrong.
  const isSure = before.moves.every(({ wall, exact }) => exact || wall !== last);
  let text = t("retry-task", { mark, wall: made });
  if (found) text = t("retry-right", { mark, wall: found });
  else if (revealed) text = t("retry-answer", { walls: better, count: better.length });
  else if (last) text = t(isSure ? "retry-wrong" : "retry-unsure", { mark, wall: last });
  const slots = [
    isOver &&
      next &&
      button("retry-next", () => send({ type: "retry", ply: next.ply }), { style: "primary" }),
    isOver
      ? button("retry-follow", () => followBestLine(played, [...moves.slice(0, ply - 1), found ?? better[0]]))
      : button("retry-reveal", () => send({ type: "reveal" })),
    button("retry-done", () => send({ type: "step", ply: ply - 1 }), {
      style: isOver && !next ? "primary" : "",
    }),
  ];
  return { title: t(found ? "retry-found" : "retry-title", { ply, role }), text, role, slots };
}
