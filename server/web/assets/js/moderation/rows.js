// Chat lines and acts, as several of the moderators' pages list them.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { dateText, dueText, t } from "../core/words.js";
import { actButton, minutesText, undoButton } from "./acts.js";
import { fileLink } from "./frame.js";

/** @typedef {import("./acts.js").Desk} Desk */

/** @param {string} key */
export const tag = (key) => [" ", h("span", { class: "tag" }, t(key))];

/**
 * @param {Desk} desk
 * @param {ModeratedLine} line
 * @param {boolean} [isReported] It is then hidden by its report's button.
 */
export const lineRow = (desk, { id, game_id, room, author, text, hidden, created_at }, isReported) =>
  h(
    "div",
    { key: id, class: classes("mod-line", isReported && "reported") },
    h(
      "span",
      {},
      h("b", {}, fileLink(author)),
      room === "spectators" && tag("spectator"),
      " ",
      h(hidden ? "s" : "span", {}, h("bdi", {}, text)),
      hidden && tag("mod-hidden"),
      " ",
      h("a", { class: "when", href: url(`/games/${game_id}`) }, dueText(created_at)),
    ),
    !isReported &&
      actButton(desk, "hide_message", id, {
        style: "link",
        words: t("mod-hide"),
        label: t("mod-hide-this", { what: text }),
        off: hidden,
      }),
  );

/** @param {Desk} desk @param {Act} act */
export function actRow(desk, { id, kind, player, moderator, detail, is_undoing, undone, can_undo, made_at }) {
  const what = t(`act-${kind}`);
  return h(
    "div",
    { key: id, class: "lobby-row mod-act" },
    h(
      "span",
      {},
      h("b", {}, is_undoing ? t("act-undoing", { what }) : what),
      player && [" · ", fileLink(player)],
      detail && [" · ", h("bdi", {}, kind === "silence" ? minutesText(Number(detail)) : detail)],
      undone && tag("mod-undone"),
      h(
        "small",
        { class: "soft" },
        moderator ? fileLink(moderator) : t("mod-operator"),
        made_at && ` · ${dateText(made_at)}`,
      ),
    ),
    can_undo && undoButton(desk, id),
  );
}
