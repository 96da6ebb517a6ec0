// The tab's title: the page's own, after a mark for whatever waits elsewhere.

import { context } from "./context.js";

let own = document.title;
let mark = "";

function showTitle() {
  const whole = mark ? `${mark} ${own}` : own;
  if (document.title !== whole) document.title = whole;
}

/** @param {string} title */
export function setTitle(title) {
  own = `${title} · ${context.name}`;
  showTitle();
}

/** @param {string} words */
export function markTitle(words) {
  mark = words;
  showTitle();
}
