// The buttons for what moderators do, with the questions that come first.

import { dropWork } from "../core/actions.js";
import { call } from "../core/api.js";
import { notify } from "../core/notices.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { durationText, playerName, t } from "../core/words.js";
import { button, copyable } from "../parts/buttons.js";
import { closeDialog, confirm, openDialog } from "../parts/dialog.js";
import { choices, field, form } from "../parts/forms.js";
import { softNote } from "../parts/sections.js";
import { refreshCount } from "./tabs.js";

/**
 * What an act's button needs to know about the page or the report that it is on.
 * @typedef {object} ActContext
 * @property {(act: Act | null) => unknown} onAct
 *   Called with an act once it is made or undone, or with null if there was nothing to do.
 * @property {string} [reportId] The report that an act closes.
 */

const SILENCE_MINUTES = [15, 60, 24 * 60, 7 * 24 * 60, 30 * 24 * 60];

/** @param {number} minutes */
export const minutesText = (minutes) => durationText(minutes * 60_000);

/**
 * @param {ActContext} actContext
 * @param {Schemas["ActRequest"]["kind"]} kind
 * @param {string} target_id
 * @param {Partial<Schemas["ActRequest"]>} [more]
 */
export async function makeAct(actContext, kind, target_id, more) {
  const body = { kind, target_id, report_id: actContext.reportId, ...more };
  const { act } = await call("POST /moderation/acts", { body });
  await afterAct(actContext, act);
}

/** @param {ActContext} actContext @param {Act | null} act */
async function afterAct(actContext, act) {
  refreshCount();
  await actContext.onAct(act);
}

/**
 * @param {ActContext} actContext
 * @param {string} id The act's.
 * @param {string} [key]
 */
export const undoButton = (actContext, id, key = "undo") =>
  button(
    key,
    async () => {
      await afterAct(actContext, await call("POST /moderation/acts/{id}/undo", { path: { id } }));
      notify(t("mod-undone-notice"));
    },
    { name: `undo ${id}` },
  );

/**
 * For an act that needs no question.
 * @param {ActContext} actContext
 * @param {Act["kind"]} kind
 * @param {string} id
 * @param {import("../parts/buttons.js").ButtonOptions} [options]
 */
export const actButton = (actContext, kind, id, options) =>
  button(`do-${kind}`, () => makeAct(actContext, kind, id), { name: `${kind} ${id}`, ...options });

/** @param {ActContext} actContext @param {Player} player */
function rename(actContext, player) {
  const name = h("input", { name: "name", autocomplete: "off", placeholder: t("optional") });
  dropWork("do-rename");
  return openDialog(t("ask-rename", { name: playerName(player) }), simpleStore({}), (_, close) =>
    form(
      "do-rename",
      ({ name }) =>
        makeAct(actContext, "rename", player.id, { name: name.trim() || undefined }).then(() => close()),
      [field("mod-new-name", name), softNote("mod-rename-note")],
      { beside: button("cancel", () => close()) },
    ),
  );
}

/** @param {ActContext} actContext @param {Player} player */
function silence(actContext, player) {
  const store = simpleStore({ minutes: "60" });
  /** @type {[string, string][]} */
  const spans = SILENCE_MINUTES.map((minutes) => [String(minutes), minutesText(minutes)]);
  dropWork("do-silence");
  return openDialog(t("ask-silence", { name: playerName(player) }), store, ({ minutes }, close) =>
    form(
      "do-silence",
      () => makeAct(actContext, "silence", player.id, { minutes: Number(minutes) }).then(() => close()),
      choices("mod-how-long", spans, minutes, (minutes) => store.send({ minutes })),
      { beside: button("cancel", () => close()) },
    ),
  );
}

/** @param {ActContext} actContext @param {Player} player */
async function ban(actContext, player) {
  if (await confirm(t("ask-ban", { name: playerName(player) }), t("do-ban"))) {
    await makeAct(actContext, "ban", player.id);
  }
}

/** @param {ActContext} actContext @param {Player} player */
async function resetPassword(actContext, player) {
  const name = playerName(player);
  if (!(await confirm(t("ask-reset_password", { name }), t("do-reset_password")))) return;
  const { act, password } = await call("POST /moderation/acts", {
    body: { kind: "reset_password", target_id: player.id },
  });
  afterAct(actContext, act);
  // The new password is shown only once, so any dialog that was opened meanwhile must make way.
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

const ACTS_WITH_A_QUESTION = { rename, silence, ban, reset_password: resetPassword };

/**
 * @param {ActContext} actContext
 * @param {keyof typeof ACTS_WITH_A_QUESTION} kind
 * @param {Player} player
 * @param {import("../parts/buttons.js").ButtonOptions} [options]
 */
export const playerButton = (actContext, kind, player, options) =>
  button(`do-${kind}`, () => ACTS_WITH_A_QUESTION[kind](actContext, player), {
    name: `${kind} ${player.id} ${actContext.reportId}`,
    style: kind === "ban" ? "danger" : undefined,
    ...options,
  });
