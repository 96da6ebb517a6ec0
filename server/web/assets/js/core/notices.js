// Short messages: notices that show for a few seconds, and announcements for screen readers.

import { byId, draw, h } from "./view.js";

const NOTICE_MS = 7000;
let noticeTimer = 0;
let lastKey = 0;
/** @type {View[]} */
let announced = [];

/**
 * Shows a notice at the top of the page, in place of any earlier one.
 * @param {View[]} words
 */
export function notify(...words) {
  draw(byId("notices"), h("p", { key: ++lastKey }, words));
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => draw(byId("notices"), null), NOTICE_MS);
}

/**
 * Has a screen reader say a sentence. Nothing shows on the screen.
 * @param {string} sentence
 */
export function announce(sentence) {
  announced = [...announced.slice(-3), h("p", { key: ++lastKey }, sentence)];
  draw(byId("announcer"), announced);
}
