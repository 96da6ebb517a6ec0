// An invitation: the link and its QR code for the host, and one button for the friend.

import { codeOf, get, getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { emblem } from "../board/runners.js";
import { context, go, pathId, ROLES, url } from "../context.js";
import { el } from "../dom.js";
import { stage } from "../game/table.js";
import { Link } from "../link.js";
import { setTitle, show, takeSeat } from "../page.js";
import { button, copyable, form, nameField, submit } from "../parts/forms.js";
import { houseQueueStatus } from "../parts/house-queue.js";
import { lobbyTerms, roleOnOffer } from "../parts/lobby.js";
import { playerName, t } from "../words.js";

const CHECK_MS = 3000;
const id = pathId();
const link = new Link();
/** The game takes the invitation's place in the history, so that going back skips it. */
const enter = () => location.replace(url(`/games/${id}`));

/** @returns {Promise<Lobby | undefined>} */
async function check() {
  try {
    return await get(`/lobbies/${id}`);
  } catch (error) {
    if (codeOf(error) === "lobby_taken") enter();
    else if (codeOf(error) === "lobby_not_found") location.reload();
  }
}

/** @param {Lobby} lobby */
function forHost(lobby) {
  const address = new URL(context.origin + url(`/lobbies/${id}`));
  const isLoopback = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(address.hostname);
  const cancel = async () => {
    await link.ask({ type: "cancel_lobby", lobby_id: id });
    go("/");
  };
  setTitle(t("invitation-waiting"));
  return [
    el("h1", { class: "seeking" }, t("invitation-waiting")),
    el("p", {}, t(lobby.private ? "invitation-send" : "invitation-public")),
    copyable("invitation-link", address.href),
    isLoopback &&
      el(
        "p",
        { class: "warning" },
        t("loopback"),
        " ",
        el("code", {}, `catchme-server --listen 0.0.0.0:${address.port || 8080}`),
      ),
    el("img", { class: "qr", src: url(`/lobbies/${id}/qr.svg`), alt: t("qr-code"), width: 200, height: 200 }),
    el("div", {}, button("cancel-invitation", cancel)),
  ];
}

/** @param {Lobby} lobby */
function forGuest(lobby) {
  const role = roleOnOffer(lobby, false);
  const join = async (/** @type {Record<string, string>} */ { name }) => {
    await link.asPlayer(name);
    await link.ask({ type: "join_lobby", lobby_id: id });
  };
  return [
    el("h1", {}, t("invitation-title", { name: playerName(lobby.host) })),
    el("p", {}, t("tagline")),
    form(join, [nameField(), houseQueueStatus(link)], [submit("join-game", "primary wide")]),
    ...(role ? [role] : ROLES).map((shown) =>
      el("p", {}, emblem(shown), " ", t(role ? "goal" : "aim", { role: shown })),
    ),
    el("p", {}, el("a", { href: url("/learn"), target: "_blank" }, t("learn-link"))),
  ];
}

link.on("snapshot", ({ game }) => (game.id === id ? enter() : takeSeat(game)));
link.on("your_games", ({ game_ids }) => game_ids.includes(id) && enter());
setInterval(check, CHECK_MS);

const lobby = await check();
if (lobby) {
  const house = lobby.house_id && new Board(await getHouse(lobby.house_id)).show({ moves: [] });
  const [title, ...rest] = lobby.host.id === context.me?.id ? forHost(lobby) : forGuest(lobby);
  const picture = house
    ? house.element
    : el("div", { class: "board unknown" }, el("p", { class: "soft" }, t("fresh-house-note")));
  show(stage(picture, [title, el("p", { class: "soft" }, lobbyTerms(lobby)), ...rest]));
}
