// A review in words, and as a strip of who was winning.

import { emblem } from "../board/runners.js";
import { moverOf } from "../context.js";
import { el } from "../dom.js";
import { t } from "../words.js";

/** What each wall is worth to the player to move. @param {Analysis} analysis @param {number} ply @returns {Map<number, "wins" | "loses">} */
export const marksOf = (analysis, ply) =>
  new Map(analysis.moves.map(({ wall, winner }) => [wall, winner === moverOf(ply) ? "wins" : "loses"]));

/** @param {Analysis} analysis @param {number} ply */
export function verdict(analysis, ply) {
  const { winner, exact, plies, moves } = analysis;
  if (!moves.length) return false;
  const keeping = moves.filter((move) => move.winner === moverOf(ply)).map((move) => move.wall);
  const who = exact
    ? t(plies ? "winning-in" : "winning", { role: winner, count: plies })
    : t("winning-estimate", { role: winner });
  const how = keeping.length
    ? t("keeping-walls", { count: keeping.length, total: moves.length, walls: keeping })
    : t("no-saving-wall");
  const guessed = exact && moves.some((move) => !move.exact) && ` ${t("some-estimated")}`;
  return el("p", { class: "verdict" }, emblem(winner), " ", el("strong", {}, who), " ", how, guessed);
}

/** The Gangster's positions rise above the line and the Sheriff's hang below it. @param {Review} review @param {number} ply @param {(ply: number) => void} onStep */
export function strip(review, ply, onStep) {
  const cell = (/** @type {Analysis} */ { winner, exact }, /** @type {number} */ index) => {
    const title = `${index}: ${t(exact ? "winning" : "winning-estimate", { role: winner })}`;
    return el("span", {
      class: `${winner}${exact ? "" : " estimate"}${index === ply ? " current" : ""}`,
      title,
      onclick: () => onStep(index),
    });
  };
  return el(
    "div",
    { class: "strip", role: "img", "aria-label": t("strip-label") },
    review.positions.map(cell),
  );
}

/** @param {Review} review @param {(mistake: Schemas["Mistake"]) => void} onBetter */
export function mistakeList(review, onBetter) {
  const item = (/** @type {Schemas["Mistake"]} */ mistake) => {
    const better = el(
      "button",
      { class: "link", onclick: () => onBetter(mistake) },
      t("better-line", { walls: mistake.better.slice(0, 4) }),
    );
    return el("li", {}, t(mistake.exact ? "mistake" : "mistake-estimate", mistake), " ", better);
  };
  return review.mistakes.length
    ? el("ul", { class: "mistakes" }, review.mistakes.map(item))
    : el("p", { class: "soft" }, t("no-mistakes"));
}
