// A lobby in words, in a list, and being joined.

import { dropWork, isPending } from "../core/actions.js";
import { go } from "../core/address.js";
import { refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { Scope } from "../core/scope.js";
import { simpleStore } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { clockText, houseName, playerName, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { form, nameField } from "../parts/forms.js";
import { nameTag } from "../parts/players.js";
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

/**
 * Joins a lobby and goes to its game. A visitor is asked for a name first.
 * @param {Link} link
 * @param {Lobby} lobby
 */
async function join(link, lobby) {
  const send = async (/** @type {{name?: string}} */ { name }) => {
    await askToPlay(link, { type: "join_lobby", lobby_id: lobby.id }, name);
    await go(`/games/${lobby.id}`);
  };
  if (context.me) return send({});
  const name = nameField();
  const title = t("join-title", { name: playerName(lobby.host) });
  dropWork("join-game");
  await openDialog(title, simpleStore({}), (_, close) =>
    form("join-game", send, [h("p", { class: "soft" }, lobbyTerms(lobby)), name], {
      beside: button("cancel", () => close()),
    }),
  );
  // The dialog was closed while the game waited for a fresh house. Closing the socket calls that game off.
  if (isPending("join-game")) link.reconnect();
}

/** @param {Link} link @param {import("../parts/steady.js").SteadyRow<Lobby>} place */
export function lobbyRow(link, { item: lobby, gone }) {
  const isHost = lobby.host.id === context.me?.id;
  const own = lobby.opponent ? t("challenge-to", { name: playerName(lobby.opponent) }) : t("your-invitation");
  return h(
    "div",
    { key: lobby.id, class: classes("lobby-row", gone && "gone") },
    h(
      "span",
      {},
      isHost ? own : nameTag(lobby.host),
      h("small", { class: "soft" }, `${lobbyTerms(lobby)} · ${roleText(lobby)}`),
    ),
    isHost
      ? linkButton("open", `/lobbies/${lobby.id}`)
      : button("join", () => join(link, lobby), {
          style: "primary",
          off: gone,
          sudden: true,
          words: gone ? t("lobby-gone") : null,
        }),
  );
}
