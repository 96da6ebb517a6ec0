// A player's progress with puzzles.

import { call } from "../core/api.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { icon } from "../parts/buttons.js";
import { FLAME } from "../puzzles/today.js";

/** As many ids as surely fit in one request. */
const BATCH = 400;
/** Earlier versions kept the ids of solved puzzles here, and nowhere else. */
const onDevice = remembered("puzzles", /** @type {string[]} */ ([]));

/**
 * Sends the server the solved puzzles that an earlier release stored in this browser. Each is removed here
 * only once the server has it.
 */
export async function uploadSolvedPuzzles() {
  for (let ids = onDevice.get(); ids.length; ids = onDevice.get()) {
    const solved = ids.slice(0, BATCH);
    await ensurePlayer();
    await call("POST /me/puzzles", { body: { solved } });
    onDevice.set(onDevice.get().filter((id) => !solved.includes(id)));
  }
}

/** @param {Schemas["PuzzleCard"]} card */
export function progressFigures({ progress, rating_change }) {
  const { rating, streak, best_streak, days, solved, total } = progress;
  const change = rating_change === null ? 0 : Math.round(rating_change);
  const figure = (/** @type {string} */ name, /** @type {View} */ value, /** @type {View} */ small) =>
    h(
      "div",
      { class: name },
      h("dt", {}, t(`progress-${name}`)),
      h("dd", {}, value, " ", h("small", {}, small)),
    );
  const changed =
    change > 0 ? h("b", { class: "gain" }, `+${change}`) : h("b", { class: "loss" }, `−${-change}`);
  return h(
    "dl",
    { class: "progress" },
    figure("rating", `${Math.round(rating.value)}${rating.provisional ? "?" : ""}`, change !== 0 && changed),
    figure("solved", solved, t("progress-of", { total })),
    figure("streak", streak, best_streak > streak && t("progress-best", { count: best_streak })),
    figure("days", days > 0 ? [icon(FLAME), " ", days] : days, null),
  );
}
