// The score between two players.

import { get } from "../core/api.js";
import { context } from "../core/context.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";

/** @typedef {{won: number, lost: number}} Score */

/** @param {string} one @param {string} other Their ids. @returns {Promise<Score>} */
export const getScore = (one, other) => get(`/players/${one}/score/${other}`);

/** @param {Player} player */
const side = (player) => h("bdi", {}, player.id === context.me?.id ? t("score-you") : playerName(player));

/** It takes its room before the figures have come. @param {Player} one @param {Player} other @param {Score | null} score */
export const scoreLine = (one, other, score) =>
  h(
    "p",
    { class: "score" },
    side(one),
    " ",
    h("strong", {}, score ? t("score-figures", score) : "…"),
    " ",
    side(other),
  );
