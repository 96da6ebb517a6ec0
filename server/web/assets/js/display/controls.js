// What there is to press on the display.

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
