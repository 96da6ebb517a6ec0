// Buttons. Each runs its action through `act`, and shows while that is pending.

import { act, isPending, troubleOf } from "../core/actions.js";
import { url } from "../core/context.js";
import { notify } from "../core/notices.js";
import { rest } from "../core/taps.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * @typedef {object} Look
 * @property {string} [style]
 * @property {View} [words] What it says, instead of its message.
 * @property {string} [label] What a screen reader says instead.
 * @property {string} [name] Of its action, if that is not the message's key. Actions of one name never overlap.
 * @property {boolean} [off]
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] Whether a double tap counts twice.
 * @property {boolean} [sudden] Whether it appears by itself, and so may catch a finger on its way down.
 */

/** @param {boolean | undefined} off */
export const offProps = (off) => ({ "data-off": off, "aria-disabled": off && "true" });

/**
 * @param {string} key
 * @param {() => unknown} onPress
 * @param {Look} look
 */
export function button(
  key,
  onPress,
  { style, words, label, name = key, off, pressed, repeats, sudden } = {},
) {
  const props = {
    type: "button",
    key: sudden ? key : undefined,
    class: style,
    "aria-label": label,
    title: label,
    "aria-busy": isPending(name) && "true",
    "aria-pressed": pressed !== undefined && String(pressed),
    "data-repeats": repeats,
    ...offProps(off || isPending(name)),
    onclick: () => act(name, onPress),
    drawn:
      sudden && ((/** @type {Element} */ element, /** @type {boolean} */ isNew) => isNew && rest(element)),
  };
  return h("button", { ...props, drawn: props.drawn || undefined }, words ?? t(key));
}

/**
 * @param {string} key
 * @param {string} path
 * @param {string} [style]
 */
export const linkButton = (key, path, style) =>
  h("a", { class: classes("button", style), href: url(path) }, t(key));

/** @param {string} path Of 16 by 16. */
export const icon = (path) =>
  h("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, h("path", { d: path }));

/**
 * A button that picks a file.
 * @param {string} key
 * @param {(file: File) => unknown} onFile
 */
export function filePicker(key, onFile) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = "";
    return file && onFile(file);
  };
  return h("label", { class: "button" }, h("input", { type: "file", class: "unseen", onchange }), t(key));
}

/**
 * Text with a button that copies it, also over plain HTTP, which has no Clipboard API.
 * @param {string} key
 * @param {string} text
 */
export function copyable(key, text) {
  /** @type {HTMLInputElement} */
  let input;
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
  const props = { readonly: true, ".value": text, "aria-label": t(key), onfocus: () => input.select() };
  return h(
    "div",
    { class: "row copyable" },
    h("input", { ...props, drawn: (element) => (input = element) }),
    button("copy", copy, { style: "primary" }),
  );
}

/**
 * Stands in for what the load of that name has yet to bring.
 * @param {string} name
 * @param {string} [key]
 */
export function waiting(name, key = "thinking") {
  const trouble = troubleOf(name);
  const words = trouble ? [trouble, isPending(name) && ` ${t("retrying")}`] : t(key);
  return h("p", { class: "soft", role: "status" }, words);
}
