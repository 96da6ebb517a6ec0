// Opens a game record, from a file or from pasted text, or lists those in a zip. The tab keeps the open
// record, for a reload.

import { act, dropWork, errorText } from "../core/actions.js";
import { pushAddress } from "../core/address.js";
import { call } from "../core/api.js";
import "../frame.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { dateText, endingText, remarkText, resultText, t, translateHouse } from "../core/words.js";
import { headline } from "../game/callout.js";
import { clockAfter, seats } from "../game/seat.js";
import { gameTitle } from "../game/view.js";
import { button, filePicker, linkButton } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { gameTermsText } from "../parts/games.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { loadReview, runReplay } from "../replay/effects.js";
import { moveList, toolbar } from "../replay/moves.js";
import { positionActions } from "../replay/position-actions.js";
import { lastVerdict, reviewButton, reviewPanel } from "../replay/review-panel.js";
import { LATEST, updateReplay } from "../replay/state.js";
import { backButton, replayBoard, studyCallout } from "../replay/study.js";

/** @typedef {Schemas["OpenedRecord"]} Opened */
/** @typedef {Schemas["ZippedRecord"]} Zipped */
/** @typedef {{zipped: Zipped[], opened: Opened | null, replay: import("../replay/state.js").Replay}} Reading */
/**
 * @typedef {import("../replay/state.js").ReplayEvent
 *   | {type: "open", opened: Opened | null}
 *   | {type: "list", zipped: Zipped[]}} ReadingEvent
 */

const OPEN = "#open";
/** How a zip begins, with files in it and without. */
const ZIP_STARTS = ["PK\x03\x04", "PK\x05\x06"];
/** The open file, as bytes, since only the server decodes files. */
const storedFile = remembered("record", /** @type {number[]} */ ([]), "tab");

/**
 * @param {Reading} state
 * @param {ReadingEvent} event
 * @returns {Reading}
 */
function update(state, event) {
  switch (event.type) {
    case "open":
      return { ...state, opened: event.opened, replay: LATEST };
    case "list":
      return { ...state, zipped: event.zipped };
    default:
      return { ...state, replay: updateReplay(state.replay, event, state.opened?.game.moves ?? []) };
  }
}

const store = new Store({ zipped: [], opened: null, replay: LATEST }, update);
const { send } = store;

/** @param {Reading} state */
function playedOf({ opened, replay }) {
  if (!opened) return null;
  const { moves, opening, move_times_ms: times, result } = opened.game;
  return { house: opened.house, moves, opening: opening.length, times, result, over: true, replay, send };
}

/** @param {Blob} file */
async function read(file) {
  const opened = await call("POST /records", { body: file });
  storedFile.set([...new Uint8Array(await file.arrayBuffer())]);
  if (location.hash !== OPEN) pushAddress(`/records${OPEN}`);
  dropWork("review");
  if (opened.game.result) {
    loadReview(
      (query) => call("POST /records/review", { query, body: file }),
      (review) => review && send({ type: "review", review }),
    );
  }
  send({ type: "open", opened: { ...opened, house: translateHouse(opened.house) } });
  setTitle(gameTitle(opened.game));
}

/** @param {Blob} file */
async function readZip(file) {
  const { items } = await call("POST /records/zip", { body: file });
  if (items.length === 1) return read(new Blob([items[0].text]));
  send({ type: "list", zipped: items });
  showList();
}

/** @param {Blob} file */
async function readFile(file) {
  const isZip = ZIP_STARTS.includes(await file.slice(0, 4).text());
  await (isZip ? readZip(file) : read(file));
}

/** @param {Blob} file */
const open = (file) => act("record-open", () => readFile(file), { inPlace: !store.state.opened });

function showList() {
  if (location.hash === OPEN) pushAddress("/records");
  showAddress();
}

function showAddress() {
  send({ type: "open", opened: null });
  setTitle(t("page-record"));
  if (location.hash === OPEN && storedFile.get().length) open(new Blob([new Uint8Array(storedFile.get())]));
}

/** @param {Zipped} record */
function zippedRow({ file, players, started_at, result, text }) {
  const choose = () => act("record-zipped", () => read(new Blob([text])));
  const ending = result ? resultText(result) : t("record-unfinished");
  return h(
    "li",
    {},
    h(
      "button",
      { type: "button", onclick: choose },
      h("strong", {}, players ? t("game-between", players) : file),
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

store.show((state) => {
  const played = playedOf(state);
  if (!played || !state.opened) return state.zipped.length ? zipList(state.zipped) : chooser();
  const { game, notices } = state.opened;
  const { result } = game;
  const words = result
    ? {
        title: headline(game),
        text: `${endingText(result)} ${lastVerdict(played)}`,
        role: result.winner,
        over: true,
      }
    : { title: t("record-unfinished") };
  const another = state.zipped.length
    ? button("record-all", showList)
    : linkButton("record-another", "/records");
  return stage({
    board: replayBoard(played),
    seats: seats(game, played, "gangster", (role) => clockAfter(game, role, state.replay.ply ?? Infinity)),
    desk: [
      callout({
        slots: [another, reviewButton(played), backButton(played)],
        ...(studyCallout(played) ?? words),
      }),
      toolbar(played),
    ],
    more: [
      notices.map((notice) => h("p", { class: "warning" }, remarkText(notice))),
      moveList(played),
      positionActions(played),
      boardOptions(),
      reviewPanel(played),
      h("p", { class: "soft" }, gameTermsText(game)),
    ],
  });
});
runReplay(store, playedOf);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});
addEventListener("popstate", showAddress);
showAddress();
