// What the board is called, and whether it is saved: as the reader's own study, as somebody else's, or not at all.

import { dropWork } from "../core/actions.js";
import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { field, form } from "../parts/forms.js";
import { storedHouseId } from "../parts/houses.js";
import { playerLink } from "../parts/players.js";
import { lineHash } from "../replay/address.js";
import { positionsOf } from "../replay/tree.js";
import { LIMITS, shownLine } from "./state.js";

/** @typedef {import("./state.js").Desk} Desk */

/**
 * The study on show, if the reader can change it.
 * @param {import("./state.js").Source} source
 */
export const ownStudy = ({ study }) =>
  study && study.author.id === context.me?.id && !study.hidden ? study : undefined;

/**
 * Asks for a title, saves the board as a new study of the reader's, and opens that at the same position.
 * @param {Desk} desk
 */
function saveAsStudy(desk) {
  const line = shownLine(desk);
  const save = async (/** @type {import("../parts/forms.js").Values} */ { title }) => {
    await ensurePlayer();
    const house_id = await storedHouseId(desk.source.house);
    const { id } = await call("POST /studies", {
      body: { title, house_id, positions: positionsOf(desk.replay.tree) },
    });
    await go(`/studies/${id}${lineHash(line, [])}`);
  };
  const title = [...desk.title].slice(0, LIMITS.title).join("");
  const fields = [
    field(
      "study-title",
      h("input", { name: "title", value: title, required: true, maxlength: LIMITS.title }),
    ),
    h("p", { class: "soft" }, t("study-note", LIMITS)),
  ];
  dropWork("study-create");
  return openDialog(t("study-save"), simpleStore({}), (_, close) =>
    form("study-create", save, fields, { beside: button("cancel", () => close()) }),
  );
}

/**
 * @param {Desk} desk
 * @param {string} key
 * @param {string} [style]
 */
export const saveButton = (desk, key, style) => button(key, () => saveAsStudy(desk), { style });

/**
 * @param {Desk} desk
 * @param {import("./state.js").DeskStore["send"]} send
 */
function authorsPanel(desk, send) {
  const { isSaved, problem } = desk.saving;
  return [
    h(
      "div",
      { class: "row titled" },
      h("input", {
        dir: "auto",
        maxlength: LIMITS.title,
        "aria-label": t("study-title"),
        ".value": desk.title,
        oninput: ({ target }) => send({ type: "set", changes: { title: target.value } }),
      }),
      h(
        "small",
        { class: classes("saving", !problem && "soft") },
        t((problem && "study-unsaved") || (isSaved ? "study-saved" : "study-saving")),
      ),
    ),
    problem && h("p", { class: "warning", role: "alert" }, problem, " ", t("study-kept-here")),
  ];
}

/**
 * @param {Desk} desk
 * @param {import("./state.js").DeskStore["send"]} send
 */
export function studyPanel(desk, send) {
  const { study, gameId } = desk.source;
  if (ownStudy(desk.source)) return authorsPanel(desk, send);
  const title = h("bdi", {}, desk.title);
  return [
    h(
      "div",
      { class: "row titled" },
      h(
        "div",
        {},
        h("strong", {}, gameId ? h("a", { href: url(`/games/${gameId}`) }, title) : title),
        study && h("small", {}, playerLink(study.author)),
      ),
      saveButton(desk, study ? "study-copy" : "study-save"),
    ),
    study?.hidden && h("p", { class: "warning" }, t("error-study_hidden")),
  ];
}
