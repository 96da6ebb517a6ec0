// What a teacher seldom does to a class: renaming, sharing, leaving and deleting it.

import { requestRedraw } from "../core/actions.js";
import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { context, urlForOthers } from "../core/context.js";
import { notify } from "../core/notices.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { field, form } from "../parts/forms.js";
import { playerLink } from "../parts/players.js";
import { section, softNote } from "../parts/sections.js";
import { forgetCards } from "./cards.js";

/** @typedef {Schemas["Class"]} Class */

/** The link that has just been made for another teacher. */
let invitationLink = "";

/** @param {Class} schoolClass @param {() => unknown} refresh */
function teacherSection({ id, teachers }, refresh) {
  const invite = async () => {
    const { secret } = await call("POST /classes/{id}/invitations", { path: { id } });
    invitationLink = `${urlForOthers("/teach")}#${secret}`;
    requestRedraw();
  };
  const row = (/** @type {Player} */ teacher) => {
    const key = teacher.id === context.me?.id ? "class-leave" : "class-remove-teacher";
    const remove = async () => {
      if (!(await confirm(t(`${key}-question`, { name: playerName(teacher) }), t(key)))) return;
      await call("DELETE /classes/{id}/teachers/{player}", { path: { id, player: teacher.id } });
      invitationLink = "";
      await (key === "class-leave" ? go("/teach") : refresh());
    };
    const removal = teachers.length > 1 && button(key, remove, { name: `remove ${teacher.id}` });
    return h(
      "div",
      { key: teacher.id, class: "lobby-row" },
      playerLink({ ...teacher, rating: null }),
      removal,
    );
  };
  return section(
    "class-teachers",
    h("div", { class: "rows" }, teachers.map(row)),
    h("div", {}, button("class-share", invite)),
    invitationLink && [softNote("class-share-note"), copyable("class-share", invitationLink)],
  );
}

/** @param {Class} schoolClass @param {import("./lesson.js").Change} change */
function nameAndDeletion({ id, name }, change) {
  const rename = async (/** @type {import("../parts/forms.js").Values} */ values) => {
    await change(() => call("PATCH /classes/{id}", { path: { id }, body: { name: values.name } }));
    notify(t("saved"));
  };
  const remove = async () => {
    if (!(await confirm(t("class-delete-question", { name }), t("class-delete")))) return;
    await call("DELETE /classes/{id}", { path: { id } });
    forgetCards(id);
    await go("/teach");
  };
  const input = h("input", { name: "name", value: name, required: true, dir: "auto" });
  return section(
    "class-itself",
    form("rename", rename, field("class-name", input), { style: "" }),
    softNote("class-delete-note"),
    h("div", {}, button("class-delete", remove, { style: "danger" })),
  );
}

/** @param {Class} schoolClass @param {import("./lesson.js").Change} change @param {() => unknown} refresh */
export const classSettings = (schoolClass, change, refresh) =>
  h(
    "details",
    {},
    h("summary", {}, t("class-settings")),
    h(
      "div",
      { class: "columns" },
      teacherSection(schoolClass, refresh),
      nameAndDeletion(schoolClass, change),
    ),
  );
