// Chat lines and acts, as several of the moderators' pages list them.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { dateText, shortDateText, t } from "../core/words.js";
import { actButton, minutesText, undoButton } from "./acts.js";
import { dossierLink } from "./tabs.js";

/** @typedef {import("./acts.js").ActContext} ActContext */

/** @param {string} key */
export const tag = (key) => [" ", h("span", { class: "tag" }, t(key))];

/**
 * @param {ActContext} actContext
 * @param {ModeratedLine} line
 * @param {boolean} [isReported] A reported line needs no button, since its report's card has one.
 */
export const lineRow = (actContext, { id, game_id, room, author, text, hidden, created_at }, isReported) =>
  h(
    "div",
    { key: id, class: classes("mod-line", isReported && "reported") },
    h(
      "span",
      {},
      h("b", {}, dossierLink(author)),
      room === "spectators" && tag("spectator"),
      " ",
      h(hidden ? "s" : "span", {}, h("bdi", {}, text)),
      hidden && tag("mod-hidden"),
      " ",
      h("a", { class: "when", href: url(`/games/${game_id}`) }, shortDateText(created_at)),
    ),
    !isReported &&
      actButton(actContext, "hide_message", id, {
        style: "link",
        words: t("mod-hide"),
        label: t("mod-hide-this", { what: text }),
        off: hidden,
      }),
  );

/** @param {ActContext} actContext @param {Act} act */
export function actRow(
  actContext,
  { id, kind, player, moderator, detail, is_undoing, undone, can_undo, made_at },
) {
  const what = t(`act-${kind}`);
  return h(
    "div",
    { key: id, class: "lobby-row mod-act" },
    h(
      "span",
      {},
      h("b", {}, is_undoing ? t("act-undoing", { what }) : what),
      player && [" · ", dossierLink(player)],
      detail && [" · ", h("bdi", {}, kind === "silence" ? minutesText(Number(detail)) : detail)],
      undone && tag("mod-undone"),
      h(
        "small",
        { class: "soft" },
        moderator ? dossierLink(moderator) : t("mod-operator"),
        made_at && ` · ${dateText(made_at)}`,
      ),
    ),
    can_undo && undoButton(actContext, id),
  );
}
