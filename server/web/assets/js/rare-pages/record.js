// Opens a game record, from a file or from pasted text, or lists those in a zip. The tab keeps the open
// record, for a reload.

import { openBoard } from "../analysis/page.js";
import { act, errorText } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { call } from "../core/api.js";
import { addressQuery, url } from "../core/context.js";
import "../frame.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { dateText, remarkText, resultText, t, translateHouse } from "../core/words.js";
import { gameTitle } from "../game/view.js";
import { button, filePicker, linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";

/** @typedef {Schemas["ZippedRecord"]} Zipped */

/** How a zip begins, with files in it and without. */
const ZIP_STARTS = ["PK\x03\x04", "PK\x05\x06"];
/** The open file, as bytes, since only the server decodes files. */
const storedFile = remembered("record", /** @type {number[]} */ ([]), "tab");

const store = simpleStore({ zipped: /** @type {Zipped[]} */ ([]) });
/**
 * While a record is open, its board has the page.
 * @type {import("../analysis/state.js").DeskStore | undefined}
 */
let board;

const isOpenInAddress = () => addressQuery().has("open");

/**
 * @param {Schemas["OpenedRecord"]} opened
 * @returns {import("../analysis/state.js").Source}
 */
function sourceOf({ house, game, notices, title, positions, record }) {
  const another = () =>
    store.state.zipped.length
      ? button("record-all", showList, { style: "link" })
      : h("a", { href: url("/records") }, t("record-another"));
  // A study's record is of no game that anybody played, so all its moves can be changed.
  const isStudy = !!title && !game.id && !game.move_times_ms.some(Boolean);
  /** @type {import("../analysis/state.js").Source["readReview"]} */
  const readReview = (query) => call("POST /records/review", { query, body: record });
  return {
    name: `record ${game.id} ${game.moves} ${house.source}`,
    title: title ?? gameTitle(game),
    house: translateHouse(house),
    positions: positions.length ? positions : [{ moves: game.moves }],
    // Comments are read from the beginning.
    start: isStudy || positions.length ? [] : game.moves,
    verdicts: true,
    ...(!isStudy && { game, record, readReview: game.result ? readReview : undefined }),
    about: () => [
      notices.map((notice) => h("p", { class: "warning" }, remarkText(notice))),
      h("p", { class: "about" }, another()),
    ],
  };
}

/** @param {Blob} file @param {boolean} [isReopened] Whether the address already names it, and a position in it. */
async function read(file, isReopened) {
  const opened = await call("POST /records", { body: file });
  storedFile.set([...new Uint8Array(await file.arrayBuffer())]);
  if (!isReopened) (isOpenInAddress() ? setAddress : pushAddress)("/records?open");
  store.scope.end();
  board?.scope.end();
  board = openBoard(sourceOf(opened));
}

/** @param {Blob} file */
async function readZip(file) {
  const { items } = await call("POST /records/zip", { body: file });
  if (items.length === 1) return read(new Blob([items[0].text]));
  store.send({ zipped: items });
  showList();
}

/** @param {Blob} file */
async function readFile(file) {
  const isZip = ZIP_STARTS.includes(await file.slice(0, 4).text());
  await (isZip ? readZip(file) : read(file));
}

/** @param {Blob} file */
const open = (file) => act("record-open", () => readFile(file), { inPlace: !board });

function showList() {
  if (isOpenInAddress()) pushAddress("/records");
  showAddress();
}

function showAddress() {
  // Only the position after the `#` has changed, and the board follows that itself.
  if (board && isOpenInAddress()) return;
  board?.scope.end();
  board = undefined;
  store.scope.end();
  store.show(({ zipped }) => (zipped.length ? zipList(zipped) : chooser()));
  setTitle(t("page-record"));
  if (!isOpenInAddress() || !storedFile.get().length) return;
  act("record-open", () => read(new Blob([new Uint8Array(storedFile.get())]), true), { inPlace: true });
}

/** @param {Zipped} record */
function zippedRow({ file, title, players, started_at, result, text }) {
  const choose = () => act("record-zipped", () => read(new Blob([text])));
  const ending = result ? resultText(result) : t("record-unfinished");
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", onclick: choose },
      h("strong", {}, title ?? (players ? t("game-between", players) : file)),
      h("span", {}, players ? ending : t("record-damaged")),
      started_at && h("small", { class: "soft" }, dateText(started_at)),
    ),
  );
}

/** @param {Zipped[]} zipped */
const zipList = (zipped) =>
  h(
    "section",
    { key: "zip", class: "stack narrow" },
    h("h1", {}, t("record-zip", { count: zipped.length })),
    h("div", {}, linkButton("record-another", "/records")),
    h("p", { class: "refusal", role: "alert" }, errorText("record-open")),
    h("ul", { class: "zipped stack tight" }, zipped.map(zippedRow)),
  );

function chooser() {
  const box = h("textarea", {
    name: "text",
    rows: 6,
    required: true,
    spellcheck: "false",
    autocapitalize: "none",
  });
  return h(
    "section",
    { class: "stack narrow" },
    h("h1", {}, t("page-record")),
    h("p", {}, t("record-note")),
    form("record-open", ({ text }) => read(new Blob([text])), field("record-paste", box), {
      beside: filePicker("record-choose", open),
    }),
  );
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});
addEventListener("popstate", showAddress);
showAddress();
