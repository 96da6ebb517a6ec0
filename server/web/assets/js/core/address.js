// Going to other pages, and coming back to the same place in this one.

import { url } from "./context.js";
import { pause } from "./scope.js";

/** If the page is still here after this long, the reader has stopped the other from loading. */
const LEAVING_MS = 10_000;
/** Browsers refuse to change the history many times a second. */
const SCROLLING_MS = 350;

let departures = 0;

/** Whether another page is on its way. */
export const isLeaving = () => departures > 0;

/**
 * Leaves for `path`. An action that awaits this stays pending until the page has gone.
 * @param {string} path
 * @param {"assign" | "replace"} how
 */
export function go(path, how = "assign") {
  location[how](url(path));
  departures++;
  return pause(LEAVING_MS).finally(() => departures--);
}

export function reload() {
  location.reload();
  return pause(LEAVING_MS);
}

/**
 * Changes the address of this entry in the history.
 * @param {string} path
 */
export const setAddress = (path) => history.replaceState(history.state, "", url(path));

/**
 * Makes a new entry in the history, without loading a page.
 * @param {string} path
 */
export const pushAddress = (path) => history.pushState(null, "", url(path));

/**
 * What was noted for this entry in the history, or 0.
 * @param {string} name
 * @returns {number}
 */
export const noted = (name) => history.state?.[name] ?? 0;

/** @param {string} name @param {number} value */
export const note = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

let scrollTimer = 0;
const saveScroll = () => noted("scroll") !== scrollY && note("scroll", scrollY);

function saveScrollSoon() {
  clearTimeout(scrollTimer);
  scrollTimer = window.setTimeout(saveScroll, SCROLLING_MS);
}

/**
 * Scrolls to where the reader left this entry in the history. Browsers try too soon, before its lists have
 * come.
 */
export function keepPlace() {
  history.scrollRestoration = "manual";
  if (noted("scroll")) scrollTo(0, noted("scroll"));
  addEventListener("scroll", saveScrollSoon);
  document.addEventListener("click", saveScroll, true);
}
