// An invitation: the link and its QR code for the host, and one button for the friend.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { isPending } from "../core/actions.js";
import { go, reload } from "../core/address.js";
import { codeOf, get, getHouse } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { need, setTitle } from "../core/frame.js";
import { Link } from "../core/link.js";
import { setCookie } from "../core/storage.js";
import { show } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { askToPlay, lobbyTerms, roleOnOffer } from "../lobby/lobbies.js";
import { button, copyable } from "../parts/buttons.js";
import { form, nameField } from "../parts/forms.js";
import { takeSeat } from "../parts/games.js";
import { stage } from "../parts/stage.js";
import { ROLES } from "../roles.js";

const CHECK_MS = 3000;
const id = pathId();
const link = new Link();
// The field stays while the guest that it names is being seated.
const name = nameField();
/** @type {Promise<unknown> | undefined} */
let leaving;

/** The game takes the invitation's place in the history. Its page tells a latecomer that the seat has gone. */
function enter() {
  setCookie("taken", id, 30);
  leaving ??= go(`/games/${id}`, "replace").finally(() => (leaving = undefined));
  return leaving;
}

/** @returns {Promise<Schemas["OpenLobby"] | undefined>} */
async function check() {
  try {
    return await get(`/lobbies/${id}`);
  } catch (error) {
    if (codeOf(error) === "lobby_taken") enter();
    else if (codeOf(error) !== "lobby_not_found") throw error;
    else if (!isPending("cancel-invitation")) reload();
  }
}

/** @param {Lobby} lobby */
function forHost(lobby) {
  const address = new URL(context.origin + url(`/lobbies/${id}`));
  const isLoopback = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(address.hostname);
  const cancel = async () => {
    await link.ask({ type: "cancel_lobby", lobby_id: id });
    await go("/", "replace");
  };
  const command = h("code", {}, `catchme-server --listen 0.0.0.0:${address.port || 8080}`);
  return {
    title: h("h1", { class: "seeking" }, t("invitation-waiting")),
    next: [
      h("p", {}, t(lobby.private ? "invitation-send" : "invitation-public")),
      copyable("invitation-link", address.href),
    ],
    more: [
      isLoopback && h("p", { class: "warning" }, t("loopback"), " ", command),
      h("img", {
        class: "qr",
        src: url(`/lobbies/${id}/qr.svg`),
        alt: t("qr-code"),
        width: 200,
        height: 200,
      }),
      h("div", {}, button("cancel-invitation", cancel)),
    ],
  };
}

/** @param {Lobby} lobby */
function forGuest(lobby) {
  const role = roleOnOffer(lobby);
  const join = (/** @type {{name?: string}} */ values) =>
    askToPlay(link, { type: "join_lobby", lobby_id: id }, values.name).then(enter);
  return {
    title: h("h1", {}, t("invitation-title", { name: playerName(lobby.host) })),
    next: form("join-game", join, name, { style: "primary wide" }),
    more: [
      h("p", {}, t("tagline")),
      (role ? [role] : ROLES).map((shown) =>
        h("p", {}, emblem(shown), " ", t(role ? "goal" : "aim", { role: shown })),
      ),
      h("p", {}, h("a", { href: url("/learn"), target: "_blank" }, t("learn-link"))),
    ],
  };
}

link.on("snapshot", ({ game }) => (game.id === id ? enter() : takeSeat(game)));
link.on("your_games", ({ game_ids }) => game_ids.includes(id) && enter());
// The link's banner already says when the server cannot be reached.
setInterval(() => check().catch(() => {}), CHECK_MS);

const lobby = await need(check);
if (lobby) {
  const { house_id, host } = lobby;
  const house = house_id ? await need(() => getHouse(house_id)) : undefined;
  const isHost = host.id === context.me?.id;
  const watchers = t(lobby.private_game ? "watched-by-link" : "watched-by-anybody");
  if (isHost) setTitle(t("invitation-waiting"));
  show(() => {
    const { title, next, more } = isHost ? forHost(lobby) : forGuest(lobby);
    return stage({
      board: house
        ? board({ house, moves: [] })
        : h("div", { class: "board unknown" }, h("p", { class: "soft" }, t("fresh-house-note"))),
      desk: h(
        "div",
        { class: "stack tight invitation" },
        title,
        h("p", { class: "soft" }, `${lobbyTerms(lobby)} · ${watchers}`),
        next,
      ),
      more,
    });
  });
}
