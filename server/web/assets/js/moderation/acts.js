// The buttons for what moderators do, with the questions that come first.

import { forget } from "../core/actions.js";
import { call } from "../core/api.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, spanText, t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { closeDialog, confirm, openDialog } from "../parts/dialog.js";
import { choices, field, form } from "../parts/forms.js";
import { softNote } from "../parts/sections.js";
import { refreshStatus } from "./frame.js";

/**
 * Where an act is made.
 * @typedef {object} Desk
 * @property {(act: Act | null) => unknown} onAct Called with an act once it is made or undone, or with null if there was nothing to do.
 * @property {string} [reportId] The report that an act closes.
 */

const SILENCES = [15, 60, 24 * 60, 7 * 24 * 60, 30 * 24 * 60];

/** @param {number} minutes */
export const minutesText = (minutes) => spanText(minutes * 60_000);

/**
 * @param {Desk} desk
 * @param {Schemas["ActRequest"]["kind"]} kind
 * @param {string} target_id
 * @param {Partial<Schemas["ActRequest"]>} [more]
 */
export async function make(desk, kind, target_id, more) {
  const body = { kind, target_id, report_id: desk.reportId, ...more };
  const { act } = await call("POST /moderation/acts", { body });
  await settle(desk, act);
}

/** @param {Desk} desk @param {Act | null} act */
async function settle(desk, act) {
  refreshStatus();
  await desk.onAct(act);
}

/**
 * @param {Desk} desk
 * @param {string} id The act's.
 * @param {string} [key]
 */
export const undoButton = (desk, id, key = "undo") =>
  button(
    key,
    async () => {
      await settle(desk, await call("POST /moderation/acts/{id}/undo", { path: { id } }));
      notify(t("mod-undone-notice"));
    },
    { name: `undo ${id}` },
  );

/**
 * For an act that needs no question.
 * @param {Desk} desk
 * @param {Act["kind"]} kind
 * @param {string} id
 * @param {import("../parts/buttons.js").Look} [look]
 */
export const actButton = (desk, kind, id, look) =>
  button(`do-${kind}`, () => make(desk, kind, id), { name: `${kind} ${id}`, ...look });

/** @param {Desk} desk @param {Player} player */
function rename(desk, player) {
  const name = h("input", { name: "name", autocomplete: "off", placeholder: t("optional") });
  forget("do-rename");
  return openDialog(t("ask-rename", { name: playerName(player) }), simpleStore({}), (_, close) =>
    form(
      "do-rename",
      ({ name }) => make(desk, "rename", player.id, { name: name.trim() || undefined }).then(() => close()),
      [field("mod-new-name", name), softNote("mod-rename-note")],
      { beside: button("cancel", () => close()) },
    ),
  );
}

/** @param {Desk} desk @param {Player} player */
function silence(desk, player) {
  const store = simpleStore({ minutes: "60" });
  /** @type {[string, string][]} */
  const spans = SILENCES.map((minutes) => [String(minutes), minutesText(minutes)]);
  forget("do-silence");
  return openDialog(t("ask-silence", { name: playerName(player) }), store, ({ minutes }, close) =>
    form(
      "do-silence",
      () => make(desk, "silence", player.id, { minutes: Number(minutes) }).then(() => close()),
      choices("mod-how-long", spans, minutes, (minutes) => store.send({ minutes })),
      { beside: button("cancel", () => close()) },
    ),
  );
}

/** @param {Desk} desk @param {Player} player */
async function ban(desk, player) {
  if (await confirm(t("ask-ban", { name: playerName(player) }), t("do-ban"))) {
    await make(desk, "ban", player.id);
  }
}

/** @param {Desk} desk @param {Player} player */
async function resetPassword(desk, player) {
  const name = playerName(player);
  if (!(await confirm(t("ask-reset_password", { name }), t("do-reset_password")))) return;
  const { act, password } = await call("POST /moderation/acts", {
    body: { kind: "reset_password", target_id: player.id },
  });
  settle(desk, act);
  // Another dialog may have been opened meanwhile, and this one cannot wait.
  await closeDialog();
  await openDialog(t("mod-password", { name }), simpleStore({}), (_, close) =>
    h(
      "div",
      { class: "stack" },
      softNote("mod-password-once"),
      copyable("password", password ?? ""),
      h(
        "div",
        {},
        button("close", () => close()),
      ),
    ),
  );
}

const ASKING = { rename, silence, ban, reset_password: resetPassword };

/**
 * @param {Desk} desk
 * @param {keyof typeof ASKING} kind
 * @param {Player} player
 * @param {import("../parts/buttons.js").Look} [look]
 */
export const playerButton = (desk, kind, player, look) =>
  button(`do-${kind}`, () => ASKING[kind](desk, player), {
    name: `${kind} ${player.id} ${desk.reportId}`,
    style: kind === "ban" ? "danger" : undefined,
    ...look,
  });
