// Players' names.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { playerName, ratingText } from "../core/words.js";

/**
 * `bdi` keeps a name in a right-to-left script from reordering its neighbours.
 * @param {Player} player
 */
export const nameTag = (player) =>
  h(
    "span",
    { class: "name" },
    h("bdi", {}, playerName(player)),
    player.rating && h("small", {}, ` ${ratingText(player)}`),
  );

/**
 * A record's players have no pages.
 * @param {Player} player
 */
export const playerLink = (player) =>
  player.id ? h("a", { href: url(`/players/${player.id}`) }, nameTag(player)) : nameTag(player);
