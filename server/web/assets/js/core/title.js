// The tab's title: a mark for what waits in the inbox, such as "(2)", and then the page's own title.

import { context } from "./context.js";

let pageTitle = document.title;
let mark = "";

function showTitle() {
  const whole = mark ? `${mark} ${pageTitle}` : pageTitle;
  if (document.title !== whole) document.title = whole;
}

/** @param {string} title */
export function setTitle(title) {
  pageTitle = `${title} · ${context.name}`;
  showTitle();
}

/** @param {string} words */
export function markTitle(words) {
  mark = words;
  showTitle();
}
