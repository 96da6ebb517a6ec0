// The page's one inbox, and what the page tells it about itself.

import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { NOTHING, update } from "./state.js";

const KEPT_VISITS = 20;

/** Outlasts the page, so that a call which was put away stays away. */
export const hushed = remembered("hushed", "", "tab");
export const inbox = new Store({ ...NOTHING, hushed: hushed.get() }, update);

/** The games at whose boards the reader has been since they were last called there, in any tab. */
const visits = remembered("visits", /** @type {string[]} */ ([]));

/** @param {string} id */
export const wasVisited = (id) => visits.get().includes(id);

/** @param {string} id @param {boolean} visited */
export function noteVisit(id, visited) {
  const others = visits.get().filter((other) => other !== id);
  visits.set(visited ? [id, ...others].slice(0, KEPT_VISITS) : others);
}

/** @param {import("./state.js").Table} table */
export function setTable(table) {
  const { id, seated, racing } = inbox.state.table;
  if (table.id !== id || table.seated !== seated || table.racing !== racing) {
    inbox.send({ type: "table", table });
  }
}

/**
 * Calls the reader to a timed game, even one whose board they have left before.
 * @param {string} id
 */
export function summon(id) {
  const { table } = inbox.state;
  if (table.seated && table.id === id) return;
  noteVisit(id, false);
  inbox.send({ type: "summon", id });
}

let hasWork = () => false;

/**
 * While `isAtWork`, a game that starts calls the reader, and does not take them away.
 * @param {() => boolean} isAtWork
 */
export function keepReader(isAtWork) {
  hasWork = isAtWork;
}

/** Whether the reader is looking, and would lose nothing by being taken to another page. */
export function mayLeave() {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("form :is(textarea, input:not([type=checkbox], [type=radio], [type=search]))")
  );
  const hasTyped = [...fields].some(({ value, defaultValue }) => value !== defaultValue);
  // A dialog that only shows something says so with `passing`.
  const isAsked = document.querySelector("dialog[open]") && !document.querySelector("dialog[open] .passing");
  return !(document.hidden || hasTyped || isAsked || inbox.state.table.racing || hasWork());
}
