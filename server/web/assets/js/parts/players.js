// Players' names.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { levelOf, playerName, ratingText } from "../core/words.js";
import { face } from "./faces.js";

/**
 * A name, with a face if it is the computer's. `bdi` keeps a name in a right-to-left script from reordering its neighbours.
 * @param {Player} player
 */
export const nameTag = (player) =>
  h(
    "span",
    { class: "name" },
    levelOf(player) > 0 && face(levelOf(player)),
    h("bdi", {}, playerName(player)),
    player.rating && h("small", {}, ` ${ratingText(player)}`),
  );

/**
 * A name that links to the player's page. The players of a record have no ids, and so no link.
 * @param {Player} player
 */
export const playerLink = (player) =>
  player.id ? h("a", { href: url(`/players/${player.id}`) }, nameTag(player)) : nameTag(player);
