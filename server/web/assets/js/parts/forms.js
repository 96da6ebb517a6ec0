// Fields and forms. A field keeps what is typed in it, and its form reads it when it is sent.

import { act, errorText, isPending } from "../core/actions.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { offProps } from "./buttons.js";

/**
 * What is in a form's fields, by their names.
 * @typedef {Record<string, string>} Values
 */

/**
 * A control under its label, which is the message `key`.
 * @param {string} key
 * @param {View} control
 */
export const field = (key, control) => h("label", { class: "field" }, h("span", {}, t(key)), control);

/**
 * @param {string} key
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export const toggle = (key, checked, onChange) =>
  h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", ".checked": checked, onchange: ({ target }) => onChange(target.checked) }),
    t(key),
  );

/**
 * @param {string} key
 * @param {string[][]} options Each a value and its label.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 * @param {boolean} [off]
 */
export const select = (key, options, chosen, onChange, off) =>
  field(
    key,
    h(
      "select",
      { ".value": chosen, disabled: off, onchange: ({ target }) => onChange(target.value) },
      options.map(([value, label]) => h("option", { key: value, value }, label)),
    ),
  );

/**
 * Radio buttons side by side.
 * @template {string} Value
 * @param {string} key
 * @param {[Value, ...View[]][]} options Each is a value and its label.
 * @param {string} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function choices(key, options, chosen, onChange) {
  const choice = (/** @type {[Value, ...View[]]} */ [value, ...label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: key, ".checked": value === chosen, onchange: () => onChange(value) }),
      h("span", {}, label),
    );
  return h("fieldset", { class: "choices" }, h("legend", {}, t(key)), options.map(choice));
}

/** For a visitor, an optional field for their name. For a player, a note of whom the page takes them for. */
export const nameField = () =>
  readerNote() ??
  field("your-name", h("input", { name: "name", autocomplete: "nickname", placeholder: t("optional") }));

/**
 * @param {string} key
 * @param {string} name
 * @param {"new" | "current"} which
 */
export function passwordField(key, name, which) {
  /** @type {HTMLInputElement} */
  let input;
  const props = { type: "password", name, required: true, autocomplete: `${which}-password` };
  const noAutocorrect = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    input.type = target.checked ? "text" : "password";
  };
  return h(
    "div",
    { class: "stack tight" },
    field(key, h("input", { ...props, ...noAutocorrect, drawn: (element) => (input = element) })),
    h("label", { class: "check" }, h("input", { type: "checkbox", onchange }), t("show-password")),
  );
}

/**
 * A form that runs `send` as an action. A refusal is shown under the button, and the fields keep their text.
 * @param {string} key The message on its button, and the name of its action.
 * @param {(values: Values, form: HTMLFormElement) => unknown} send
 * @param {View} fields
 * @param {{style?: string, beside?: View}} options The button's CSS classes, and what stands beside it.
 */
export function form(key, send, fields, { style = "primary", beside } = {}) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const values = /** @type {Values} */ (Object.fromEntries(new FormData(element)));
    return act(key, () => send(values, element), { inPlace: true });
  };
  const busy = { "aria-busy": isPending(key) && "true", ...offProps(isPending(key)) };
  // The refusal comes last, so that it moves no button.
  return h(
    "form",
    { class: "stack", onsubmit },
    fields,
    h(
      "div",
      { class: "sending" },
      h("div", { class: "row" }, h("button", { class: style, ...busy }, t(key)), beside),
      h("p", { class: "refusal", role: "alert" }, errorText(key)),
    ),
  );
}
