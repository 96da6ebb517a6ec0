// Fields, forms and buttons.

import { Refusal } from "../api.js";
import { context, url } from "../context.js";
import { el } from "../dom.js";
import { notify } from "../page.js";
import { t } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {string} key @param {() => unknown} onclick @param {string} [style] */
export const button = (key, onclick, style) =>
  el("button", { type: "button", class: style, onclick }, t(key));

/** @param {string} key @param {string} path @param {string} [style] */
export const linkButton = (key, path, style = "") =>
  el("a", { class: `button ${style}`, href: url(path) }, t(key));

/** @param {string} key @param {Element} control */
export const field = (key, control) => el("label", { class: "field" }, el("span", {}, t(key)), control);

/** @param {string} name @param {string} key @param {boolean} [checked] */
export const checkbox = (name, key, checked) =>
  el("label", { class: "check" }, el("input", { type: "checkbox", name, checked }), t(key));

/** @param {string} name @param {string[][]} options Each a value and its label. @param {string | null} [chosen] */
export const select = (name, options, chosen) =>
  el(
    "select",
    { name },
    options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );

/** Radio buttons side by side. @param {string} name @param {string} key @param {[string, ...Child[]][]} options @param {string} chosen */
export function choices(name, key, options, chosen) {
  const choice = (/** @type {[string, ...Child[]]} */ [value, ...label]) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name, value, checked: value === chosen }),
      el("span", {}, label),
    );
  return el("fieldset", { class: "choices" }, el("legend", {}, t(key)), options.map(choice));
}

/** Asks a newcomer for a name, which they may leave out. */
export const nameField = () =>
  !context.me &&
  field(
    "your-name",
    el("input", { name: "name", maxlength: 32, autocomplete: "nickname", placeholder: t("optional") }),
  );

/** @param {HTMLFormElement} form */
export const valuesOf = (form) =>
  /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * A form that is sent once at a time, and shows a refusal in place with its fields kept.
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 * @param {Child[]} fields
 * @param {Child[]} buttons
 */
export function form(send, fields, buttons) {
  const refusal = el("p", { class: "refusal", role: "alert" });
  const element = el("form", { class: "stack" }, fields, refusal, el("div", { class: "row" }, buttons));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    [element.ariaBusy, refusal.textContent] = ["true", ""];
    try {
      await send(valuesOf(element));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    } finally {
      element.ariaBusy = "false";
    }
  });
  return element;
}

/** @param {string} key @param {string} [style] */
export const submit = (key, style = "primary") => el("button", { class: style }, t(key));

/** A button that picks a file. @param {string} key @param {(file: File) => unknown} onFile */
export function filePicker(key, onFile) {
  const input = el("input", { type: "file", class: "unseen" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) await onFile(file);
  });
  return el("label", { class: "button" }, input, t(key));
}

/** Text with a button that copies it, also over plain HTTP, which has no Clipboard API. @param {string} key @param {string} text */
export function copyable(key, text) {
  /** @type {HTMLInputElement} */
  const input = el("input", {
    readonly: true,
    value: text,
    "aria-label": t(key),
    onfocus: () => input.select(),
  });
  const copy = async () => {
    input.select();
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    notify(t(copied ? "copied" : "copy-by-hand"));
  };
  return el("div", { class: "row copyable" }, input, button("copy", copy, "primary"));
}
