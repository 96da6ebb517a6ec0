// The form that makes a class.

import { go } from "../core/address.js";
import { call, refusalCode } from "../core/api.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { field } from "../parts/forms.js";
import { showNewCards } from "./cards.js";
import { nameListEditor } from "./name-list.js";
import { classPath } from "./rows.js";

/**
 * Gives a function that draws the form.
 * @param {Schemas["ClassSummary"][]} known The classes that the reader had when the page was opened.
 */
export function newClassForm(known) {
  let name = "";
  let hasLostAnswer = false;

  /** @param {string[]} pupils */
  async function create(pupils) {
    // The last try may have made the class. Its page then offers new cards.
    if (hasLostAnswer) {
      const made = (await call("GET /classes")).items.find(({ id }) => !known.some((each) => each.id === id));
      if (made) return go(classPath(made.id, "/cards"));
    }
    try {
      await showNewCards(await call("POST /classes", { body: { name, pupils } }));
    } catch (error) {
      hasLostAnswer ||= refusalCode(error) === "offline";
      throw error;
    }
  }

  function nameInput() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (name = target.value);
    const props = { required: true, maxlength: 80, dir: "auto", placeholder: t("class-name-example") };
    return field("class-name", h("input", { ...props, ".value": name, oninput }));
  }

  return nameListEditor({ saveKey: "class-create", above: nameInput, save: create });
}
