// The house editor. The file's text is the one truth: the canvas and the text box both edit it.

import { call, codeOf, ensurePlayer, getHouse } from "../api.js";
import { go, query, remembered, url } from "../context.js";
import { el, fill, isTyping } from "../dom.js";
import { Canvas, tint } from "../editor/canvas.js";
import { OUTSIDE, parse, print, roomIds, toCells, unusedId } from "../editor/draft.js";
import { Preview } from "../editor/preview.js";
import { notify, show } from "../page.js";
import { button, choices, field, filePicker, select } from "../parts/forms.js";
import { heading } from "../parts/lists.js";
import { houseOptions, knownHouses } from "../parts/setup.js";
import { remarkText, t } from "../words.js";

const text = remembered("draft", "");
/** @type {{undo: string[], redo: string[]}} */
const past = { undo: [], redo: [] };
/** The text as the server last read it, if it is a valid house. @type {House | undefined} */
let valid;

/** The server's clean copy reads a spreadsheet's quirks, which `parse` does not know. */
const draft = () => parse(/["\t,;]/.test(text.get()) && valid ? valid.source : text.get());
const canvas = new Canvas((next, continues) => edit(print(next), continues));
const preview = new Preview((house, faults) => {
  valid = house;
  draw(faults);
});
/** @type {HTMLInputElement} */
const name = el("input", {
  maxlength: 80,
  oninput: () => edit(print({ ...draft(), name: name.value }), true),
});
/** @type {HTMLTextAreaElement} */
const file = el("textarea", {
  rows: 8,
  spellcheck: "false",
  wrap: "off",
  oninput: () => edit(file.value, typing++ > 0),
  onblur: () => (typing = 0),
});
let typing = 0;
const [modes, tools, help] = [el("div"), el("div", { class: "row tools" }), el("p", { class: "soft" })];
const undoButton = button("undo", () => canvas.undoCorner() || travel(past.undo, past.redo));
const redoButton = button("redo", () => travel(past.redo, past.undo));
const saving = [
  button("save-house", () => save((id) => `/houses/${id}`)),
  button("save-and-play", () => save((id) => `/?play=computer&house=${id}`), "primary"),
];

/** @param {string} next @param {boolean} [continues] Whether it is part of the last change, for undo. */
function edit(next, continues) {
  if (!continues) past.undo.push(text.get());
  past.redo = [];
  setText(next);
}

/** @param {string[]} from @param {string[]} to */
function travel(from, to) {
  const next = from.pop();
  if (next === undefined) return;
  to.push(text.get());
  setText(next);
}

/** @param {string} next */
function setText(next) {
  text.set(next);
  valid = undefined;
  preview.show(next);
  draw([]);
}

/** @param {Remark[]} faults */
function draw(faults) {
  const shown = draft();
  const mode = shown.cells ? "paint" : "outline";
  if (document.activeElement !== name) name.value = shown.name;
  if (file.value !== text.get()) file.value = text.get();
  name.disabled = !shown.cells && !shown.rooms;
  if (shown.cells && [...canvas.tool].length > 1) canvas.tool = unusedId(shown);
  canvas.show(shown, faults);
  for (const radio of modes.querySelectorAll("input")) radio.checked = radio.value === mode;

  const brushes = shown.cells
    ? [...new Set([...roomIds(shown), canvas.tool])].filter((id) => id !== OUTSIDE).sort()
    : [];
  const tool = (/** @type {string} */ id, /** @type {string} */ label, style = "") =>
    el(
      "button",
      {
        class: style,
        "data-tool": id,
        "aria-pressed": String(id === canvas.tool || (id === "draw" && canvas.tool !== OUTSIDE)),
      },
      label,
    );
  const focused = tools.contains(document.activeElement);
  fill(
    tools,
    brushes.map((id) => tool(id, id, tint(id))),
    shown.cells ? tool("new", t("new-room")) : tool("draw", t("draw-room")),
    tool(OUTSIDE, t("rub-out")),
  );
  if (focused) /** @type {HTMLElement | null} */ (tools.querySelector("[aria-pressed=true]"))?.focus();
  fill(help, t(`editor-${mode}-help`));
  redoButton.disabled = !past.redo.length;
  for (const element of saving) element.disabled = !valid;
}

/** @param {string} mode */
function switchTo(mode) {
  const shown = draft();
  const rooms = roomIds(shown).length ? valid?.rooms : [];
  if (mode === "paint" && shown.rooms) edit(print(toCells(shown)));
  else if (mode === "outline" && rooms) edit(print({ name: shown.name, rooms }));
  else {
    notify(t("mend-first"));
    preview.show(text.get());
  }
}

/** A faulty file is opened too, so that its faults can be seen in place. @param {File} chosen */
async function upload(chosen) {
  try {
    /** @type {House} */
    const house = await call(
      "POST",
      `/houses/check?name=${encodeURIComponent(chosen.name.replace(/\.\w+$/, ""))}`,
      chosen,
    );
    edit(house.source);
    if (house.notices) notify(house.notices.map(remarkText).join(" "));
  } catch (error) {
    const content = codeOf(error) === "bad_house" ? await chosen.text() : "\0";
    if (content.includes("\0") || content.includes("\ufffd")) throw error;
    edit(content);
  }
}

/** @param {(id: string) => string} then */
async function save(then) {
  await ensurePlayer();
  go(then((await call("POST", "/houses", text.get())).id));
}

fill(
  modes,
  choices(
    "mode",
    "editor-mode",
    [
      ["paint", t("editor-paint")],
      ["outline", t("editor-outline")],
    ],
    "",
  ),
);
modes.addEventListener("change", (event) => switchTo(/** @type {HTMLInputElement} */ (event.target).value));
tools.addEventListener("click", (event) => {
  const id = /** @type {HTMLElement} */ (event.target).dataset.tool;
  if (!id) return;
  canvas.tool = id === "new" ? unusedId(draft()) : id;
  draw([]);
  preview.show(text.get());
});
document.addEventListener("keydown", (event) => {
  const inField = event.target instanceof Element && event.target.matches("input, textarea");
  if (event.code === "KeyZ" && isTyping(event) && !inField && !event.altKey)
    (event.shiftKey ? redoButton : undoButton).click();
});

const houses = await knownHouses();
const starts = select("from", [["", t("choose")], ...houseOptions(houses.values())]);
starts.addEventListener("change", () => {
  edit(houses.get(starts.value)?.source ?? text.get());
  starts.value = "";
});
const clear = button("clear", () => edit(draft().cells ? "" : print({ name: "", rooms: [] })));
const fileBox = el("details", {}, el("summary", {}, t("editor-text")), field("editor-file", file));
show(
  heading(t("page-editor"), ...saving),
  el(
    "div",
    { class: "columns editor" },
    el(
      "div",
      { class: "stack tight" },
      el("div", { class: "row spread" }, modes, el("div", { class: "row" }, undoButton, redoButton, clear)),
      tools,
      canvas.element,
      help,
    ),
    preview.element,
    el(
      "div",
      { class: "stack" },
      field("house-name", name),
      el("div", { class: "row bottom" }, field("start-from", starts), filePicker("upload-house", upload)),
      fileBox,
    ),
  ),
);

const from = query.get("from");
if (from) {
  history.replaceState(null, "", url("/editor"));
  edit((await getHouse(from)).source);
} else setText(text.get());
