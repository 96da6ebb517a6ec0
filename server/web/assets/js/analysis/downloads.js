// Saving the board as a file: the position as a picture, or the whole tree as a record.

import { call } from "../core/api.js";
import { button } from "../parts/buttons.js";
import { storedHouseId } from "../parts/houses.js";
import { studiedBoardProps } from "../replay/study.js";
import { positionsOf } from "../replay/tree.js";
import { pictureOf } from "./picture.js";

/** A browser may start to read the file only once the reader has chosen where it goes. */
const KEEP_FILE_MS = 60_000;

/**
 * The browser replaces whatever the system does not allow in a file's name.
 * @param {Blob} file
 * @param {string} name
 */
function download(file, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/**
 * @param {import("./state.js").Desk} desk
 * @param {import("../replay/effects.js").Played} played
 */
export function downloadButtons({ source, title, replay }, played) {
  async function savePicture() {
    const props = { ...studiedBoardProps(played), onCross: undefined };
    download(await pictureOf(props), `${title} ${props.moves?.length}.png`);
  }
  async function saveRecord() {
    const { gameId, record, house } = source;
    const origin = (gameId && { game_id: gameId }) ||
      (record && { record }) || { house_id: await storedHouseId(house) };
    const body = { ...origin, title: source.game ? undefined : title, positions: positionsOf(replay.tree) };
    const written = await call("POST /records/write", { body });
    download(new Blob([written.record], { type: "text/plain" }), `${title}.txt`);
  }
  return [button("save-picture", savePicture), button("download-record", saveRecord)];
}
