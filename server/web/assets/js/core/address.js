// Going to other pages, and coming back to the same place in this one.

import { url } from "./context.js";
import { sleep } from "./scope.js";

/** If this page is still here so long after `go`, the reader has stopped the next page from loading. */
const LEAVING_MS = 10_000;
/** Saving waits for scrolling to stop, since browsers refuse to change the history many times a second. */
const SAVE_SCROLL_AFTER_MS = 350;

let departures = 0;

/** Whether another page is being loaded. */
export const isLeaving = () => departures > 0;

/**
 * Goes to another page. An action that awaits this stays pending, so its button cannot be pressed again.
 * @param {string} path
 * @param {"assign" | "replace"} how
 */
export function go(path, how = "assign") {
  location[how](url(path));
  departures++;
  return sleep(LEAVING_MS).finally(() => departures--);
}

/** Loads the page again. Like `go`, it keeps an action pending meanwhile. */
export function reload() {
  location.reload();
  return sleep(LEAVING_MS);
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
 * The number that is saved under `name` in the current entry of the history, or 0.
 * @param {string} name
 * @returns {number}
 */
export const savedInHistory = (name) => history.state?.[name] ?? 0;

/** @param {string} name @param {number} value */
export const saveInHistory = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

let scrollTimer = 0;

function saveScroll() {
  if (savedInHistory("scroll") !== scrollY) saveInHistory("scroll", scrollY);
}

function saveScrollSoon() {
  clearTimeout(scrollTimer);
  scrollTimer = window.setTimeout(saveScroll, SAVE_SCROLL_AFTER_MS);
}

/**
 * Scrolls to where the reader last left this entry of the history, and saves the position from now on. Call
 * it once the page is drawn: the browser's own attempt comes before the page's lists have loaded.
 */
export function restoreScroll() {
  history.scrollRestoration = "manual";
  if (savedInHistory("scroll")) scrollTo(0, savedInHistory("scroll"));
  addEventListener("scroll", saveScrollSoon);
  document.addEventListener("click", saveScroll, true);
}
