// The button that starts a round, or an arena.

import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { startRound } from "./api.js";
import { refreshWatched } from "./watch.js";

/** @param {Tournament} tournament @param {import("../parts/buttons.js").ButtonOptions} options */
export function startButton(tournament, options) {
  const { system, round, can_start } = tournament;
  const words = system === "arena" ? t("begin-arena") : t("begin-round", { round: round + 1 });
  const start = () => startRound(tournament).then(refreshWatched);
  return button("begin-round", start, { ...options, words, off: !can_start });
}
