// What there is to press on the display.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, icon } from "../parts/buttons.js";
import { changeTournament } from "../tournament/api.js";
import { refreshWatched } from "../tournament/watch.js";

const CORNERS = "M1 1h5v2H3v3H1zM10 1h5v5h-2V3h-3zM1 10h2v3h3v2H1zM13 10h2v5h-5v-2h3z";

/** @param {Tournament} tournament */
export function lockButton({ id, locked }) {
  const toggle = () => changeTournament(id, { locked: !locked }).then(refreshWatched);
  return button(locked ? "display-unlock" : "switch-locked", toggle, { name: "lock" });
}

export function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const options = { style: "quiet full-screen", words: icon(CORNERS), label: t("display-full-screen") };
  return document.fullscreenEnabled && button("display-full-screen", toggle, options);
}

/**
 * @param {number} page From 0.
 * @param {number} pages
 * @param {(page: number) => unknown} onTurn
 */
export function pager(page, pages, onTurn) {
  /**
   * @param {string} key
   * @param {string} words
   * @param {number} to
   */
  const turn = (key, words, to) =>
    button(key, () => onTurn(to), { words, label: t(key), off: to < 0 || to >= pages });
  return (
    pages > 1 &&
    h(
      "div",
      { class: "row turner" },
      turn("display-previous", "‹", page - 1),
      t("display-page", { page: page + 1, pages }),
      turn("display-next", "›", page + 1),
    )
  );
}
