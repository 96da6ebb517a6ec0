// Pasting a list of names, and checking how it was read before anything is saved.

import { act, errorText, requestRedraw } from "../core/actions.js";
import { call, localRefusal } from "../core/api.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { field, form, toggle } from "../parts/forms.js";
import { softNote } from "../parts/sections.js";

/**
 * Returns a view with two steps: pasting, and checking.
 * @param {{classId?: string, saveKey: string, above?: () => View, save: (names: string[]) => unknown}} options
 *   `above` gives fields that belong to the first step.
 */
export function nameListEditor({ classId, saveKey, above, save }) {
  let pasted = "";
  /** @type {Schemas["NameList"] | undefined} */
  let list;
  /** Counts the readings, so that a new one replaces whatever was typed over the last. */
  let readings = 0;

  /** @param {boolean} [side_by_side] */
  async function read(side_by_side) {
    const answer = await call("POST /name-lists", {
      body: { text: pasted, class_id: classId, side_by_side },
    });
    if (!answer.names.length) throw localRefusal("class-no-names");
    list = answer;
    readings++;
  }

  const pasting = () => {
    const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => (pasted = target.value);
    const box = h("textarea", { class: "prose", rows: 10, required: true, ".value": pasted, oninput });
    const fields = [above?.(), field("class-names", box), softNote("class-names-note")];
    return h(
      "div",
      { key: "pasting" },
      form("class-read-names", () => read(), fields),
    );
  };

  /** @param {Schemas["ReadName"]} read @param {number} index */
  const nameRow = ({ name, has_namesake, is_shortened }, index) =>
    h(
      "li",
      { key: `${readings} ${index}` },
      h("input", {
        name: "pupil",
        value: name,
        dir: "auto",
        "aria-label": t("class-pupil-number", { number: index + 1 }),
      }),
      has_namesake && h("span", { class: "tag" }, t("class-namesake")),
      is_shortened && h("span", { class: "tag" }, t("class-shortened")),
    );

  /** @param {Schemas["NameList"]} list */
  function checking({ names, skipped, side_by_side }) {
    const send = (/** @type {unknown} */ _, /** @type {HTMLFormElement} */ element) =>
      save(new FormData(element).getAll("pupil").map(String));
    const readColumns = (/** @type {boolean} */ apart) =>
      act("columns", () => read(apart), { inPlace: true });
    const goBack = () => {
      list = undefined;
      requestRedraw();
    };
    const fields = [
      h(
        "p",
        { role: "status" },
        h("strong", {}, t("class-size", { size: names.length })),
        ". ",
        t("class-check-note"),
      ),
      names.some((read) => read.has_namesake) && h("p", { class: "warning" }, t("class-namesake-note")),
      side_by_side !== null && toggle("class-side-by-side", side_by_side, readColumns),
      errorText("columns") && h("p", { class: "refusal" }, errorText("columns")),
      h("ol", { class: "read-names" }, names.map(nameRow)),
      skipped.length > 0 && softNote("class-skipped", h("bdi", {}, skipped.join(" · "))),
    ];
    return h(
      "div",
      { key: "checking" },
      form(saveKey, send, fields, { beside: button("class-back", goBack) }),
    );
  }

  return () => (list ? checking(list) : pasting());
}
