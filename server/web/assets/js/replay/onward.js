// What can be done with the position on show: play on from it, link to it, or set it as homework.

import { go } from "../core/address.js";
import { context, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { closureText } from "../parts/houses.js";
import { forkPly, isReal, known, shownMoves } from "./state.js";

/** @typedef {import("./drive.js").Played} Played */

/**
 * `#5` is the position after five moves, and `#5-8-2` goes on from there by walls 8 and 2.
 * @param {import("./state.js").Replay} replay
 * @param {number[]} moves
 */
export function placeHash(replay, moves) {
  if (replay.ply === null) return "";
  const shown = shownMoves(replay, moves);
  const fork = forkPly(replay, moves);
  return `#${[Math.min(fork, shown.length), ...shown.slice(fork)].join("-")}`;
}

/**
 * The tried line in the address, from the start of the game, if there is one.
 * @param {number[]} moves
 */
export function linkedLine(moves) {
  const [ply, ...walls] = /^#(\d+(-\d+)+)/.exec(location.hash)?.[1].split("-").map(Number) ?? [];
  return walls.length ? [...moves.slice(0, ply), ...walls] : undefined;
}

/** @param {string} key @param {View[]} parts */
const offer = (key, ...parts) =>
  openDialog(t(key), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack" },
      parts,
      h(
        "div",
        {},
        button("close", () => close()),
      ),
    ),
  );

/** @param {House} house @param {number[]} line */
const playOn = ({ id }, line) =>
  offer(
    "play-on",
    h("p", { class: "soft" }, t("play-on-note")),
    linkButton("setup-computer", `/?play=computer&house=${id}&opening=${line}`, "primary"),
    linkButton("setup-friend", `/?play=friend&house=${id}&opening=${line}`),
    linkButton("page-local", `/local?house=${id}&moves=${line}&opening=${line.length}`),
  );

/** @param {Played} played @param {string} [gameId] If the game is stored here. */
export function onward({ house, moves, result, over, replay }, gameId) {
  if (!over || !house.id) return false;
  const shown = shownMoves(replay, moves);
  const { position, analysis } = known(replay, moves);
  const goesOn = analysis ? analysis.moves.length > 0 : replay.ply === null ? !result : !position?.result;
  const address = context.origin + url(`/games/${gameId}${placeHash(replay, moves)}`);
  return h(
    "div",
    { class: "row onward" },
    !closureText(house) && button("play-on", () => playOn(house, shown), { off: !goesOn || !shown.length }),
    gameId && button("link-here", () => offer("link-here", copyable("link-here", address))),
    gameId &&
      button("to-homework", () => go(`/homework/add?game=${gameId}&ply=${shown.length}`), {
        off: !goesOn || !isReal(replay, moves),
      }),
  );
}
