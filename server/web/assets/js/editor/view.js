// The editor on the screen.

import { board } from "../board/board.js";
import { act, errorText } from "../core/actions.js";
import { h } from "../core/view.js";
import { remarkText, sizeText, t } from "../core/words.js";
import { button, filePicker } from "../parts/buttons.js";
import { reportView } from "../parts/charts.js";
import { choices, field, select } from "../parts/forms.js";
import { callout, stage } from "../parts/stage.js";
import { canvas } from "./canvas.js";
import { paintClass } from "./grid.js";
import { OUTSIDE, roomIds, unusedId } from "./sketch.js";
import { textOf } from "./state.js";

/** @typedef {import("./state.js").Editing} Editing */
/**
 * @typedef {object} Commands
 * @property {(event: import("./state.js").EditorEvent) => void} send
 * @property {(then: "show" | "play") => unknown} save
 * @property {(mode: string) => unknown} convert
 * @property {() => unknown} clear
 * @property {(file: File) => unknown} upload
 * @property {(text: string) => unknown} type
 * @property {() => string[][]} starts What can be started from: each a value for `start`, and its label.
 * @property {(text: string) => unknown} start
 */

/** @param {Editing} state */
const isBlank = ({ reading }) => !reading || reading.faults[0]?.code === "no_rooms";

/** @param {Editing} state @param {Commands} commands */
function editorCallout(state, { save }) {
  const { house, faults = [], notices = [] } = state.reading ?? {};
  const mode = state.now.sketch?.rooms ? "outline" : "paint";
  const found = house ? notices : faults;
  const remarks = isBlank(state) ? [] : found;
  const text = remarks.map((remark) =>
    h("span", { class: house ? "remark" : "remark refusal" }, remarkText(remark)),
  );
  const error = errorText("reading") && `${errorText("reading")} ${t("retrying")}`;
  return callout({
    title: house ? sizeText(house) : t(isBlank(state) ? "page-editor" : "editor-faulty"),
    text: error || (text.length ? text : t(`editor-${mode}-help`)),
    slots: [
      button("save-house", () => save("show"), { name: "save", off: !house }),
      button("save-and-play", () => save("play"), { name: "save", off: !house, style: "primary" }),
    ],
  });
}

/**
 * The rooms' brushes come last, since their number changes.
 * @param {Editing} state
 * @param {Commands} commands
 */
function tools({ now: { sketch }, tool }, { send }) {
  const choose = (/** @type {string} */ id) => () => send({ type: "tool", id });
  const ids = sketch?.cells
    ? [...new Set([...roomIds(sketch), tool])].filter((id) => id !== OUTSIDE && [...id].length === 1)
    : [];
  return h(
    "div",
    { class: "tools" },
    sketch?.rooms
      ? button("draw-room", choose("A"), { pressed: tool !== OUTSIDE })
      : button("new-room", choose(unusedId(sketch ?? {}))),
    button("rub-out", choose(OUTSIDE), { pressed: tool === OUTSIDE }),
    h(
      "div",
      { class: "brushes" },
      ids
        .sort()
        .map((id) => button("brush", choose(id), { words: id, style: paintClass(id), pressed: id === tool })),
    ),
  );
}

/** @param {Editing} state @param {Commands} commands */
export function editorView(state, commands) {
  const { now, past, undone, corners, tool, reading, report } = state;
  const { send } = commands;
  // While the server reads a typed file, the last sketch that it read stays in sight.
  const sketch = now.sketch ?? { cells: reading?.cells, rooms: reading?.rooms };
  /** @type {[string, string][]} */
  const modes = ["paint", "outline"].map((mode) => [mode, t(`editor-${mode}`)]);
  const name = h("input", {
    maxlength: 80,
    ".value": now.name,
    oninput: ({ target }) => send({ type: "rename", name: target.value }),
  });
  const file = h("textarea", {
    rows: 8,
    spellcheck: "false",
    autocapitalize: "none",
    wrap: "off",
    // A text box keeps its line ends as LF.
    ".value": textOf(now).replace(/\r\n?/g, "\n"),
    oninput: ({ target }) => commands.type(target.value),
  });
  return stage({
    board: canvas({ sketch, corners, tool, send, faults: reading?.faults ?? [] }),
    desk: [
      tools(state, commands),
      h(
        "div",
        { class: "toolbar" },
        button("undo", () => send({ type: "undo" }), { repeats: true, off: !past.length && !corners.length }),
        button("redo", () => send({ type: "redo" }), { repeats: true, off: !undone.length }),
        button("clear", commands.clear),
      ),
      editorCallout(state, commands),
    ],
    more: [
      field("house-name", name),
      choices("editor-mode", modes, sketch.rooms ? "outline" : "paint", (mode) =>
        act("convert", () => commands.convert(mode)),
      ),
      h(
        "div",
        { class: "pair bottom" },
        select("start-from", [["", t("choose")], ...commands.starts()], "", (text) =>
          act("start", () => commands.start(text)),
        ),
        filePicker("upload-house", (chosen) => act("upload", () => commands.upload(chosen))),
      ),
      h("details", {}, h("summary", {}, t("editor-text")), field("editor-file", file)),
      reading?.house && [h("div", { class: "picture" }, board({ house: reading.house })), reportView(report)],
      isBlank(state) && h("p", { class: "soft" }, t("editor-blank")),
    ],
  });
}
