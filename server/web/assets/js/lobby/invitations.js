// The reader's own invitations by link and challenges, for the home page.

import { go } from "../core/address.js";
import { whenPlayer } from "../core/identity.js";
import { pageLink } from "../core/link.js";
import { liveAnswer } from "../core/live.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { mayLeave } from "../inbox/store.js";
import { linkButton } from "../parts/buttons.js";
import { steadyList } from "../parts/steady.js";
import { lobbyTerms, roleText } from "./lobbies.js";

/** @typedef {import("../parts/steady.js").SteadyRow<Lobby>} InvitationRow */

/** @param {InvitationRow} place */
export const invitationRow = ({ item: lobby, gone }) =>
  h(
    "div",
    { key: lobby.id, class: classes("lobby-row", gone && "gone") },
    h(
      "span",
      {},
      lobby.opponent ? t("challenge-to", { name: playerName(lobby.opponent) }) : t("your-invitation"),
      h("small", { class: "soft" }, `${lobbyTerms(lobby)} · ${roleText(lobby)}`),
    ),
    linkButton("open", `/lobbies/${lobby.id}`),
  );

/**
 * Calls `onRows` with the reader's private lobbies, now and after each change, and takes the reader to the game
 * when somebody follows their link. The name of its load is "invitations".
 * @param {(rows: InvitationRow[]) => unknown} onRows
 */
export function watchInvitations(onRows) {
  const link = pageLink();
  /** @type {InvitationRow[]} */
  let rows = [];
  /** The ids of the lobbies that anybody may take. One may leave the list before its game is announced. */
  const awaited = new Set();
  const show = (/** @type {Lobby[]} */ lobbies) => {
    rows = steadyList(rows, lobbies);
    onRows(rows);
  };
  whenPlayer(() =>
    liveAnswer("invitations", "GET /me/lobbies", {}, ({ items }) => {
      for (const { id, opponent } of items) if (!opponent) awaited.add(id);
      show(items.filter((lobby) => lobby.private));
    }).refresh(),
  );
  // The list's update would come up to a second after the reader has cancelled an invitation.
  link.on("lobby_closed", ({ lobby_id }) =>
    show(rows.filter(({ item, gone }) => !gone && item.id !== lobby_id).map(({ item }) => item)),
  );
  link.on("game_ready", ({ game_id, timed }) => {
    // The inbox takes the reader to a timed game. A challenge may have been sent days ago, so its game takes
    // them nowhere.
    if (!timed && awaited.has(game_id) && mayLeave()) go(`/games/${game_id}`);
  });
}
