// Names in places that may be too narrow for them.

import { h } from "../core/view.js";
import { playerName } from "../core/words.js";

/** The end of a name that tells namesakes apart: a number or an initial, and perhaps a bot's label after it. */
const TELLING_END = /\s(\(?\d+\)?|\S{1,2})(\s\[\S+\])?$/;

/**
 * A name that loses its middle when there is no room, so "Alexandra Petrova 2" becomes "Alexandra… 2".
 * @param {Player} player
 */
export function fittedName(player) {
  const name = playerName(player);
  const cut = TELLING_END.exec(name)?.index ?? name.length;
  return h("bdi", { class: "fitted-name" }, h("span", {}, name.slice(0, cut)), name.slice(cut));
}
