// Words that pass: on the screen, or for screen readers alone.

import { byId, draw, h } from "./view.js";

const NOTICE_MS = 7000;
let noticeTimer = 0;
let count = 0;
/** @type {View[]} */
let announced = [];

/** @param {View[]} words */
export function notify(...words) {
  draw(byId("notices"), h("p", { key: ++count }, words));
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => draw(byId("notices"), null), NOTICE_MS);
}

/** @param {string} sentence */
export function announce(sentence) {
  announced = [...announced.slice(-3), h("p", { key: ++count }, sentence)];
  draw(byId("announcer"), announced);
}
