// A lobby in words, and the requests that open, take and close one.

import { refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { clockText, houseName, t } from "../core/words.js";
import { otherRole } from "../roles.js";

/** @param {Lobby} lobby */
export const lobbyTerms = (lobby) =>
  [
    houseName(lobby) ?? t(`size-${lobby.fresh_house}`),
    clockText(lobby.clock, lobby.days_per_move),
    lobby.head_start && t("head-start"),
    lobby.opening?.length && t("from-move", { ply: lobby.opening.length + 1 }),
    lobby.duel && t(lobby.rated ? "rated-duel" : "duel"),
  ]
    .filter(Boolean)
    .join(" · ");

/**
 * The role that the reader would get, unless it is to be drawn.
 * @param {Lobby} lobby
 */
export function roleOnOffer({ role, host }) {
  if (role !== "gangster" && role !== "sheriff") return undefined;
  return host.id === context.me?.id ? role : otherRole(role);
}

/** @param {Lobby} lobby */
export const roleText = (lobby) => t("you-play", { role: t(`role-${roleOnOffer(lobby) ?? "random"}`) });

/**
 * Withdraws the reader's own lobby, or declines a challenge. One that has gone already needs neither.
 * @param {Link} link
 * @param {string} lobby_id
 */
export async function cancelLobby(link, lobby_id) {
  await link.asPlayer();
  await link.ask({ type: "cancel_lobby", lobby_id }).catch((error) => {
    if (refusalCode(error) !== "lobby_not_found") throw error;
  });
}

/**
 * Asks for a game or a lobby, and says so if it must wait for a fresh house.
 * @param {Link} link
 * @param {ClientMessage} message
 * @param {string} [name] The name for a visitor, who becomes a guest first.
 */
export async function askToPlay(link, message, name) {
  await link.asPlayer(name);
  const asking = new Scope();
  link.on("waiting_for_house", ({ ahead }) => notify(t("waiting-for-house", { ahead })), asking);
  return link.ask(message).finally(() => asking.end());
}
