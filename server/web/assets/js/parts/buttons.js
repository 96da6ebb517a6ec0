// Buttons. Each runs its action through `act`, and shows while that is pending.

import { act, errorText, isPending } from "../core/actions.js";
import { url } from "../core/context.js";
import { notify } from "../core/notices.js";
import { ignorePresses } from "../core/taps.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";

/**
 * @typedef {object} ButtonOptions
 * @property {string} [style] Its CSS classes.
 * @property {View} [words] What it says, instead of the message `key`.
 * @property {string} [label] What a screen reader says instead.
 * @property {string} [name] The name of its action, if not `key`. Actions of one name never overlap.
 * @property {boolean} [off] Whether it is disabled.
 * @property {boolean} [pressed] For a button that stays down, whether it is.
 * @property {boolean} [repeats] Whether a double tap counts twice.
 * @property {boolean} [sudden]
 *   Whether it appears by itself. It then ignores presses at first, as they were meant for something else.
 */

/**
 * The attributes of a disabled control. See core/taps.js.
 * @param {boolean | undefined} off
 */
export const offProps = (off) => ({ "data-off": off, "aria-disabled": off && "true" });

/**
 * A button that says the message `key`, and runs `onPress` as an action.
 * @param {string} key
 * @param {() => unknown} onPress
 * @param {ButtonOptions} options
 */
export function button(
  key,
  onPress,
  { style, words, label, name = key, off, pressed, repeats, sudden } = {},
) {
  /** @param {Element} element @param {boolean} isNew */
  const guardOnArrival = (element, isNew) => isNew && ignorePresses(element);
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
    drawn: sudden ? guardOnArrival : undefined,
  };
  return h("button", props, words ?? t(key));
}

/**
 * A link that looks like a button.
 * @param {string} key
 * @param {string} path
 * @param {string} [style]
 */
export const linkButton = (key, path, style) =>
  h("a", { class: classes("button", style), href: url(path) }, t(key));

/**
 * An icon from SVG path data, on a grid of 16 by 16.
 * @param {string} path
 */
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
    const copied = document.execCommand("copy") || (await writeToClipboard(text));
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
 * Resolves with whether it worked.
 * @param {string} text
 */
async function writeToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A line that shows the error of the load `name`, or else the message `key`.
 * @param {string} name
 * @param {string} [key]
 */
export function loadStatus(name, key = "thinking") {
  const error = errorText(name);
  const words = error ? [error, isPending(name) && ` ${t("retrying")}`] : t(key);
  return h("p", { class: "soft", role: "status" }, words);
}
