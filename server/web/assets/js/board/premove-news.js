// Tells the reader what their premove is, and when it has been dropped.

import { notify } from "../core/notices.js";
import { spaceName, t } from "../core/words.js";
import { playSound } from "../parts/sounds.js";
import { crossings, moverOf, spaceOf } from "../roles.js";

/**
 * @param {House} house
 * @param {number[]} moves The moves on the board, without the opponent's reply.
 * @param {number} wall
 */
export function premoveText(house, moves, wall) {
  const from = spaceOf(crossings(house, moves), moverOf(moves.length + 1));
  const to = house.walls[wall - 1].between.find((space) => space !== from) ?? from;
  return t("premove-set", { wall, to: spaceName(house, to) });
}

/**
 * A player who believes that they have moved would let their clock run, so this is both shown and heard.
 * @param {import("./premove.js").DroppedPremove} dropped
 */
export function reportDroppedPremove({ wall, why }) {
  notify(t(`premove-dropped-${why}`, { wall }));
  playSound("dropped");
}
