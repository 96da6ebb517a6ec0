// What can be done with the position on show: play on from it, link to it, or set it as homework.

import { go } from "../core/address.js";
import { context, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { closedHouseText } from "../parts/houses.js";
import { forkPly, isFromGame, knownAboutShown, shownMoves } from "./state.js";

/** @typedef {import("./effects.js").Played} Played */

/**
 * The position on show as the end of an address. `#5` is the position after five moves, and `#5-8-2` goes on
 * from there by walls 8 and 2.
 * @param {import("./state.js").Replay} replay
 * @param {number[]} moves
 */
export function positionHash(replay, moves) {
  if (replay.ply === null) return "";
  const shown = shownMoves(replay, moves);
  const fork = forkPly(replay, moves);
  return `#${[Math.min(fork, shown.length), ...shown.slice(fork)].join("-")}`;
}

/**
 * The moves that an address such as `#5-8-2` stands for, from the start of the game. Undefined for a plain
 * `#5`.
 * @param {number[]} moves
 */
export function linkedLine(moves) {
  const [ply, ...walls] = /^#(\d+(-\d+)+)/.exec(location.hash)?.[1].split("-").map(Number) ?? [];
  return walls.length ? [...moves.slice(0, ply), ...walls] : undefined;
}

/** @param {string} key @param {View[]} parts */
const openChoices = (key, ...parts) =>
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
  openChoices(
    "play-on",
    h("p", { class: "soft" }, t("play-on-note")),
    linkButton("setup-computer", `/?play=computer&house=${id}&opening=${line}`, "primary"),
    linkButton("setup-friend", `/?play=friend&house=${id}&opening=${line}`),
    linkButton("page-local", `/local?house=${id}&moves=${line}&opening=${line.length}`),
  );

/** @param {Played} played @param {string} [gameId] If the game is stored here. */
export function positionActions({ house, moves, result, over, replay }, gameId) {
  if (!over || !house.id) return false;
  const shown = shownMoves(replay, moves);
  const { position, analysis } = knownAboutShown(replay, moves);
  const ending = replay.ply === null ? result : position?.result;
  const goesOn = analysis ? analysis.moves.length > 0 : !ending;
  const address = context.origin + url(`/games/${gameId}${positionHash(replay, moves)}`);
  return h(
    "div",
    { class: "row onward" },
    !closedHouseText(house) &&
      button("play-on", () => playOn(house, shown), { off: !goesOn || !shown.length }),
    gameId && button("link-here", () => openChoices("link-here", copyable("link-here", address))),
    gameId &&
      context.me?.kind !== "pupil" &&
      button("to-homework", () => go(`/homework/add?game=${gameId}&ply=${shown.length}`), {
        off: !goesOn || !isFromGame(replay, moves),
      }),
  );
}
