// What can be done with the position on show: play on from it, link to it, or set it as homework.

import { go } from "../core/address.js";
import { isPupil, urlForOthers } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { closedHouseText, storedHouseId } from "../parts/houses.js";
import { positionHash } from "./address.js";
import { isFromGame, knownAboutShown, shownMoves } from "./state.js";

/** @typedef {import("./effects.js").Played} Played */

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

/** @param {string} id The house's. @param {number[]} line */
const playOn = (id, line) =>
  openChoices(
    "play-on",
    h("p", { class: "soft" }, t("play-on-note")),
    linkButton("setup-computer", `/?play=computer&house=${id}&opening=${line}`, "primary"),
    linkButton("setup-friend", `/?play=friend&house=${id}&opening=${line}`),
    linkButton("page-local", `/local?house=${id}&moves=${line}&opening=${line.length}`),
  );

/**
 * @param {Played} played
 * @param {{gameId?: string, studyId?: string}} stored The game or the study that is on show, if this server has it.
 */
export function positionActions({ house, moves, result, over, replay }, { gameId, studyId }) {
  if (!over) return false;
  const shown = shownMoves(replay, moves);
  const { position, analysis } = knownAboutShown(replay, moves);
  const ending = replay.ply === null ? result : position?.result;
  const goesOn = analysis ? analysis.moves.length > 0 : !ending;
  const inHouse = async () => `house=${await storedHouseId(house)}&moves=${shown}`;
  async function link() {
    const page = (gameId && `/games/${gameId}`) || (studyId && `/studies/${studyId}`);
    const path = page ? page + positionHash(replay, moves) : `/analysis?${await inHouse()}`;
    await openChoices("link-here", copyable("link-here", urlForOthers(path)));
  }
  async function setAsHomework() {
    const isGames = gameId && isFromGame(replay, moves);
    await go(`/homework/add?${isGames ? `game=${gameId}&ply=${shown.length}` : await inHouse()}`);
  }
  return h(
    "div",
    { class: "row equal" },
    !closedHouseText(house) &&
      button("play-on", async () => playOn(await storedHouseId(house), shown), { off: !goesOn }),
    button("link-here", link),
    !isPupil() && button("to-homework", setAsHomework, { off: !goesOn }),
  );
}
