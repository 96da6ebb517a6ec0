// The score between two players.

import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";

/** @typedef {Schemas["Tally"]} Score */

/**
 * How many games the player `id` has won and lost against the player `other`.
 * @param {string} id
 * @param {string} other
 */
export const getScore = (id, other) => call("GET /players/{id}/score/{other}", { path: { id, other } });

/** @param {Player} player */
const side = (player) => h("bdi", {}, player.id === context.me?.id ? t("score-you") : playerName(player));

/**
 * Two names with their score between them. Until the score has come, an ellipsis keeps the line's height.
 * @param {Player} one
 * @param {Player} other
 * @param {Score | null} score
 */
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
