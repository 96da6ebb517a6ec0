// Telling the moderators of a message, a house, a study or a player.

import { dropWork } from "../core/actions.js";
import { call } from "../core/api.js";
import { ensurePlayer } from "../core/identity.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { choices, field, form } from "./forms.js";

/** @typedef {"message" | "house" | "study" | "player"} Kind */

const NOTE_CHARS = 500;

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {string} quote
 */
function openReportDialog(kind, id, quote) {
  const store = simpleStore({ subject: /** @type {Schemas["Subject"]} */ (kind) });
  /** @type {[Schemas["Subject"], string][]} */
  const subjects = [
    ["player", t("complain-subject-player")],
    ["name", t("complain-subject-name")],
  ];
  const note = { name: "note", class: "prose", rows: 3, maxlength: NOTE_CHARS, placeholder: t("optional") };
  dropWork("complain-send");
  return openDialog(t(`complain-${kind}`), store, ({ subject }, close) => {
    const send = async (/** @type {import("./forms.js").Values} */ { note }) => {
      await ensurePlayer();
      await call("POST /reports", { body: { subject, id, note } });
      close();
      notify(t("complain-sent"));
    };
    const fields = [
      h("blockquote", { class: "quote", dir: "auto" }, quote),
      kind === "player" &&
        choices("complain-subject", subjects, subject, (subject) => store.send({ subject })),
      field("complain-note", h("textarea", note)),
      h("p", { class: "soft" }, t("complain-readers")),
    ];
    return form("complain-send", send, fields, { beside: button("cancel", () => close()) });
  });
}

/**
 * @param {Kind} kind
 * @param {string} id
 * @param {string} quote The message, the name or the title that is reported.
 * @param {string} [style]
 */
export const reportButton = (kind, id, quote, style) =>
  button("complain", () => openReportDialog(kind, id, quote), {
    style,
    name: `complain ${id}`,
    label: t("complain-of", { what: quote }),
  });
