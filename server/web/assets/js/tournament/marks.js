// The marks on results that did not come from play, and on players who are out.

import { h } from "../core/view.js";
import { t } from "../core/words.js";

const MARKS = ["forfeit", "ruling", "called_off", "void"];

/**
 * How a pairing's result differs from one that was played for, or undefined.
 * @param {Pairing} pairing
 */
export const markOf = (pairing) => MARKS.find((mark) => mark === (pairing.void ? "void" : pairing.decided));

/** @param {string} mark */
export const markText = (mark) => t(mark === "void" ? "pairing-void" : `decided-${mark}`);

/**
 * A pairing's mark in words, if it has one.
 * @param {Pairing} pairing
 */
export function markTag(pairing) {
  const mark = markOf(pairing);
  return mark && h("small", { class: "tag" }, markText(mark));
}

/**
 * The letter that stands for a mark in a cross-table.
 * @param {string} mark
 */
export const markLetter = (mark) => h("sup", { class: "mark" }, t("mark-letter", { mark }));

/**
 * Explains the letters that these pairings have.
 * @param {Pairing[]} pairings
 */
export function marksLegend(pairings) {
  const used = MARKS.filter((mark) => pairings.some((pairing) => markOf(pairing) === mark));
  const entry = (/** @type {string} */ mark) =>
    h("li", {}, markLetter(mark), " ", t("mark-meaning", { mark }));
  return used.length > 0 && h("ul", { class: "row legend" }, used.map(entry));
}

/**
 * Says that a player is banned, gone or paused. A pause no longer matters once the tournament is over.
 * @param {Standing} standing
 * @param {TournamentSummary} tournament
 */
export function standingTag({ banned, state }, { status }) {
  const isPaused = state === "paused" || state === "held";
  if (!banned && (state === "active" || (isPaused && status === "finished"))) return null;
  const word = isPaused ? "paused" : state;
  return h("small", { class: "tag" }, t(`entrant-${banned ? "banned" : word}`));
}
