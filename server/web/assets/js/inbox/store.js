// The page's one inbox, and what the page tells it about itself.

import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { EMPTY, update } from "./state.js";

const KEPT_VISITS = 20;

/** Stored, so that a call which the reader has dismissed does not come back on the next page. */
export const hushed = remembered("hushed", "", "tab");
export const inbox = new Store({ ...EMPTY, hushed: hushed.get() }, update);

/** The games at whose boards the reader has been since they were last called there, in any tab. */
const visits = remembered("visits", /** @type {string[]} */ ([]));

/** @param {string} id */
export const wasVisited = (id) => visits.get().includes(id);

/** @param {string} id @param {boolean} visited */
export function noteVisit(id, visited) {
  const others = visits.get().filter((other) => other !== id);
  visits.set(visited ? [id, ...others].slice(0, KEPT_VISITS) : others);
}

/**
 * Tells the inbox which game or invitation the page shows.
 * @param {import("./state.js").ShownGame} shown
 */
export function setShownGame(shown) {
  const { id, watching, playingTimed } = inbox.state.shown;
  const isSame = shown.id === id && shown.watching === watching && shown.playingTimed === playingTimed;
  if (!isSame) inbox.send({ type: "show", shown });
}

/**
 * Calls the reader to a timed game, even one whose board they have left before.
 * @param {string} id
 */
export function summon(id) {
  const { shown } = inbox.state;
  if (shown.watching && shown.id === id) return;
  noteVisit(id, false);
  inbox.send({ type: "summon", id });
}

let hasWork = () => false;

/**
 * While `isAtWork` returns true, a game that starts shows its banner instead of taking the reader off this
 * page.
 * @param {() => boolean} isAtWork
 */
export function stayOnPageWhile(isAtWork) {
  hasWork = isAtWork;
}

/** Whether the reader is looking, and would lose nothing by being taken to another page. */
export function mayLeave() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("form :is(textarea, input:not([type=checkbox], [type=radio], [type=search]))")
  );
  const hasTyped = [...fields].some(({ value, defaultValue }) => value !== defaultValue);
  // A dialog that only shows something, and so may be left, has the class `passing`.
  const isAsked = document.querySelector("dialog[open]") && !document.querySelector("dialog[open] .passing");
  return !(document.hidden || hasTyped || isAsked || inbox.state.shown.playingTimed || hasWork());
}
