// What a teacher can do to one pupil.

import { go, reload } from "../core/address.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { field, form, passwordField } from "../parts/forms.js";
import { section, softNote } from "../parts/sections.js";
import { replaceCards } from "./cards.js";
import { classPath } from "./rows.js";

/** @typedef {import("../parts/forms.js").Values} Values */

/** @param {{id: string, player: string}} path @param {string} name */
async function giveAccount(path, name) {
  const store = simpleStore({ recoveryCode: "" });
  const send = async (/** @type {Values} */ values) => {
    const body = { name: values.name, password: values.password };
    const { recovery_code } = await call("POST /classes/{id}/pupils/{player}/account", { path, body });
    store.send({ recoveryCode: recovery_code });
  };
  // The teacher's browser must not offer to save the pupil's account as their own.
  const nameInput = h("input", { name: "name", required: true, autocomplete: "off", autocapitalize: "none" });
  const fields = () => [
    softNote("class-account-note"),
    field("class-account-name", nameInput),
    passwordField("new-password", "password", "new"),
  ];
  await openDialog(t("class-account-for", { name }), store, ({ recoveryCode }, close) =>
    recoveryCode
      ? h(
          "div",
          { class: "stack" },
          h("p", {}, t("class-account-made")),
          copyable("class-recovery-code", recoveryCode),
          h("div", { class: "row end" }, button("close", close)),
        )
      : form("class-give-account", send, fields(), { beside: button("cancel", close) }),
  );
  if (store.state.recoveryCode) await reload();
}

/** @param {string} id @param {Schemas["PupilReport"]} pupil */
export function pupilTools(id, pupil) {
  const { player, name } = pupil;
  const path = { id, player: player.id };
  const hasCard = player.kind === "pupil";
  const rename = (/** @type {Values} */ values) =>
    call("PATCH /classes/{id}/pupils/{player}", { path, body: { name: values.name } }).then(reload);
  const remove = async () => {
    const question = t(hasCard ? "class-remove-pupil-question" : "class-remove-account-question", { name });
    if (!(await confirm(question, t("class-remove-pupil")))) return;
    await call("DELETE /classes/{id}/pupils/{player}", { path });
    await go(classPath(id));
  };
  const input = h("input", { name: "name", value: name, required: true, dir: "auto", autocomplete: "off" });
  return section(
    "class-pupil-tools",
    form("rename", rename, field("name", input), { style: "" }),
    h(
      "div",
      { class: "row" },
      hasCard && button("class-new-card", () => replaceCards(id, pupil)),
      hasCard &&
        context.registration &&
        button("class-give-account", () => giveAccount(path, name), { name: "account dialog" }),
      button("class-remove-pupil", remove, { style: "danger" }),
    ),
  );
}
