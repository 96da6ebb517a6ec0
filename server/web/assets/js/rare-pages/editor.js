// The house editor.

import { dropWork, load } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { call, getHouse } from "../core/api.js";
import { addressQuery } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { isInField, letterOf } from "../core/keys.js";
import { announce, notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { Store } from "../core/store.js";
import { remarkText, sizeText, t } from "../core/words.js";
import { drafts, lastDraft, noteOpened, replaceDraft } from "../editor/drafts.js";
import { houseFileText, roomIds, toCells } from "../editor/sketch.js";
import { initialState, textOf, update, versionOfFile } from "../editor/state.js";
import { editorView } from "../editor/view.js";
import { mustLoad } from "../frame.js";
import { stayOnPageWhile } from "../inbox/store.js";
import { confirm } from "../parts/dialog.js";
import { getHouseChoices, houseOptions } from "../parts/houses.js";

/** The server reads the house once it has not changed for this long. */
const READING_MS = 120;
/** The engine's report costs a search, so it waits longer. */
const REPORT_MS = 700;

stayOnPageWhile(() => true);
const houses = await mustLoad(getHouseChoices);
const store = new Store(initialState(versionOfFile(lastDraft())), update);
const { send } = store;
const text = () => textOf(store.state.now);
const readTimers = new Scope();
/**
 * The text as it was last typed. Typing on from it is one step to undo.
 * @type {string | undefined}
 */
let typed;

/**
 * Has the server read a house file, even a faulty one, without storing it.
 * @param {string | Blob} file
 */
const readDraft = (file, name = store.state.now.name) =>
  call("POST /houses/draft", { query: { name: name.trim() }, body: file });

function checkHouse() {
  const asked = text();
  const report = () =>
    load(
      "report",
      () => call("POST /houses/report", { body: asked }),
      (report) => send({ type: "report", text: asked, report }),
    );
  const take = (/** @type {Schemas["Draft"]} */ reading) => {
    send({ type: "read", text: asked, reading });
    announce(reading.house ? sizeText(reading.house) : reading.faults.map(remarkText).join(" "));
    if (reading.house) readTimers.after(REPORT_MS, report);
  };
  readTimers.end();
  dropWork("reading");
  dropWork("report");
  readTimers.after(READING_MS, () => load("reading", () => readDraft(asked), take));
}

/**
 * Replaces what is being edited. Unsaved work stays among the drafts, but its author is asked all the same.
 * @param {import("../editor/state.js").Version} version
 */
async function open(version) {
  const isUnsaved = drafts().includes(text()) && text() !== version.file;
  if (!isUnsaved || (await confirm(t("replace-question"), t("replace")))) send({ type: "open", version });
}

/**
 * A faulty file is opened too, so that its faults can be seen in place.
 * @param {File} file
 */
async function upload(file) {
  const { text, name, house, faults, notices } = await readDraft(file, file.name.replace(/\.\w+$/, ""));
  if (!text.trim()) return notify(faults.map(remarkText).join(" "));
  // The server has left out a line that may have been meant as a row. The original text is opened then, so
  // that its author can mend that line.
  const isDoubtful = notices.some(({ code }) => code === "maybe_row");
  await open(versionOfFile(house && !isDoubtful ? house.source : text, name));
  if (notices.length) notify(notices.map(remarkText).join(" "));
}

/** @param {string} mode */
async function convert(mode) {
  const { name, sketch } = store.state.now;
  const to = (/** @type {import("../editor/sketch.js").Sketch} */ sketch) =>
    send({ type: "convert", version: { name, sketch, file: null } });
  if (!sketch) return notify(t("mend-first"));
  if (!roomIds(sketch).length) return to(mode === "paint" ? { cells: [] } : { rooms: [] });
  if (mode === "paint") return (await confirm(t("convert-question"), t("convert"))) && to(toCells(sketch));
  const { house } = await readDraft(text());
  if (!house) notify(t("mend-first"));
  else if (store.state.now.sketch === sketch) to({ rooms: house.rooms });
}

async function clear() {
  if (drafts().includes(text()) && !(await confirm(t("clear-question"), t("clear")))) return;
  replaceDraft(text(), "");
  send({
    type: "open",
    version: { name: "", file: null, sketch: store.state.now.sketch?.rooms ? { rooms: [] } : { cells: [] } },
  });
}

/** @param {"show" | "play"} then */
async function save(then) {
  const saved = text();
  await ensurePlayer();
  const { id } = await call("POST /houses", { query: { name: store.state.now.name.trim() }, body: saved });
  replaceDraft(saved, "");
  await go(then === "play" ? `/?play=computer&house=${id}` : `/houses/${id}`);
}

/** @param {string} next */
function onType(next) {
  send({ type: "type", text: next, continues: typed === text() });
  typed = next;
}

function startChoices() {
  const others = drafts().filter((draft) => draft !== text());
  return [
    ...others.map((draft, index) => [draft, t("other-draft", { number: index + 1 })]),
    ...houseOptions(houses),
  ];
}

/**
 * A built-in house is copied with its names in the reader's language.
 * @param {House} house
 */
function copyOf({ author, source, name, rooms }) {
  if (author) return versionOfFile(source);
  return versionOfFile(
    source.startsWith("{") ? houseFileText(name, { rooms }) : source.replace(/^#.*/, `# ${name}`),
  );
}

/** @param {string} choice A house's id, or a draft. */
function start(choice) {
  const house = houses.get(choice);
  return open(house ? copyOf(house) : versionOfFile(choice));
}

store.show((state) =>
  editorView(state, { send, save, convert, clear, upload, type: onType, starts: startChoices, start }),
);
store.watch((before, event) => {
  if (textOf(before.now) === text() && (store.state.now.sketch || store.state.now === before.now)) return;
  noteOpened(text());
  const { sketch } = store.state.now;
  if (event.type !== "open") {
    replaceDraft(textOf(before.now), sketch && !roomIds(sketch).length ? "" : text());
  }
  checkHouse();
});
store.scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey && !isInField(event) && letterOf(event);
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  send({ type: letter === "y" || event.shiftKey ? "redo" : "undo" });
});
noteOpened(text());
checkHouse();

const from = addressQuery().get("from");
if (from) {
  const house = await mustLoad(() => getHouse(from));
  setAddress("/editor");
  await open(copyOf(house));
}
