// An invitation: the link and its QR code for the host, and one button for the friend. Or a challenge,
// which only one player can answer.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { isPending, load } from "../core/actions.js";
import { go, isLeaving, reload } from "../core/address.js";
import { call, getHouse, refusalCode } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { liveAnswer } from "../core/live.js";
import { announce } from "../core/notices.js";
import { setCookie } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { playerName, shortDateText, t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { mustLoad } from "../frame.js";
import { alertsSwitch } from "../inbox/alerts.js";
import { inbox, setShownGame } from "../inbox/store.js";
import { askToPlay, cancelLobby, lobbyTerms, roleOnOffer, roleText } from "../lobby/lobbies.js";
import { waitInLobby, waitStore } from "../lobby/wait.js";
import { pastimes } from "../lobby/wait-strip.js";
import { button, copyable, linkButton } from "../parts/buttons.js";
import { form, nameField } from "../parts/forms.js";
import { playerLink } from "../parts/players.js";
import { stage } from "../parts/stage.js";
import { ROLES } from "../roles.js";

const id = pathId();
const link = pageLink();
// These are made once, so that the field stays while the visitor becomes a guest and joins.
const reader = readerNote();
const name = !reader && nameField();
/** `ended` is why a challenge has gone without a game. */
const store = simpleStore({ ended: /** @type {Schemas["LobbyEnd"] | null} */ (null) });
/** @type {Promise<unknown> | undefined} */
let leaving;
let isTaken = false;
let isChallenge = false;
/** Whether it is the reader's own public lobby, and so this tab's wait. */
let isAwaited = false;

/**
 * Goes to the game, as soon as the tab is visible. The game replaces the invitation in the history. The
 * cookie has the game's page tell a latecomer that the seat is taken.
 */
function goToGame() {
  isTaken = true;
  if (document.hidden) return;
  if (!isChallenge) setCookie("taken", id, 30);
  leaving ??= go(`/games/${id}`, "replace").finally(() => (leaving = undefined));
  return leaving;
}

/**
 * If the lobby has become a game, this goes there, and if it is gone, a reload says so.
 * @param {unknown} error
 */
function onRefusal(error) {
  // The wait opens a lost lobby anew.
  const hasGone = refusalCode(error) === "lobby_not_found" && !isAwaited;
  if (refusalCode(error) === "lobby_taken") goToGame();
  else if (hasGone && !isPending("cancel-invitation") && !store.state.ended) reload();
}

// The page shows the lobby as it was first read, and watches only for its going.
const liveLobby = liveAnswer("lobby", "GET /lobbies/{id}", { path: { id } }, () => {}, { onRefusal });

const getLobby = () =>
  liveLobby.read().catch((error) => {
    if (!["lobby_taken", "lobby_not_found"].includes(refusalCode(error) ?? "")) throw error;
  });

async function cancel() {
  await cancelLobby(link, id);
  await go("/", "replace");
}

/** @param {{name?: string}} values */
const join = (values) => askToPlay(link, { type: "join_lobby", lobby_id: id }, values.name).then(goToGame);

/** @param {Lobby} lobby */
function forHost(lobby) {
  const address = new URL(context.origin + url(`/lobbies/${id}`));
  const isLoopback = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(address.hostname);
  const command = h("code", {}, `catchme-server --listen 0.0.0.0:${address.port || 8080}`);
  return {
    title: h("h1", { class: "seeking" }, t("invitation-waiting")),
    next: [
      h("p", {}, t(lobby.private ? "invitation-send" : "invitation-public")),
      copyable("invitation-link", address.href),
    ],
    more: [
      !lobby.private && pastimes(),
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
  return {
    title: h("h1", {}, t("invitation-title", { name: playerName(lobby.host) })),
    next: [form("join-game", join, name, { style: "primary wide" }), reader],
    more: [
      h("p", {}, t("tagline")),
      (role ? [role] : ROLES).map((shown) =>
        h("p", {}, emblem(shown), " ", t(role ? "goal" : "aim", { role: shown })),
      ),
      h("p", {}, h("a", { href: url("/learn"), target: "_blank" }, t("learn-link"))),
    ],
  };
}

/** @param {Lobby} lobby */
const expiry = ({ expires_at }) =>
  expires_at && h("p", { class: "soft" }, t("challenge-expires", { date: shortDateText(expires_at) }));

/** @param {Lobby} lobby @param {Player} opponent */
const forChallenger = (lobby, opponent) => ({
  title: h("h1", { class: "seeking" }, t("challenge-waiting", { name: playerName(opponent) })),
  next: [
    h("p", {}, t(lobby.clock ? "challenge-sent-timed" : "challenge-sent-slow")),
    h(
      "div",
      { class: "pair" },
      button("withdraw", cancel, { name: "cancel-invitation" }),
      linkButton("to-lobby", "/"),
    ),
  ],
  more: [expiry(lobby), alertsSwitch("challenge")],
});

/** @param {Lobby} lobby */
const forChallenged = (lobby) => ({
  title: h("h1", {}, t("challenge-from", { name: playerName(lobby.host) })),
  next: h(
    "div",
    { class: "pair" },
    button("accept", () => join({}), { style: "primary wide", off: isPending("cancel-invitation") }),
    button("decline", cancel, { style: "wide", name: "cancel-invitation", off: isPending("accept") }),
  ),
  more: [h("p", {}, playerLink(lobby.host)), expiry(lobby), forGuest(lobby).more],
});

/**
 * For anybody but the challenge's two players. It offers signing in, in case they are one of the two on
 * another device.
 * @param {Lobby} lobby
 * @param {Player} opponent
 */
const forBystander = ({ host }, opponent) => ({
  title: h("h1", {}, t("challenge-between", { name: playerName(host), opponent: playerName(opponent) })),
  next: [h("p", {}, t("challenge-not-yours", { name: playerName(opponent) }))],
  more: [h("div", {}, linkButton("sign-in", "/account"))],
});

/** @param {Player} opponent @param {Schemas["LobbyEnd"]} reason */
function forEndedChallenge(opponent, reason) {
  const isAnswer = opponent.id !== context.me?.id && (reason === "declined" || reason === "expired");
  const words = isAnswer ? t(`challenge-${reason}`, { name: playerName(opponent) }) : t("challenge-gone");
  return {
    title: h("h1", { key: "ended", drawn: (_, isNew) => isNew && announce(words) }, words),
    next: h(
      "div",
      { class: "pair" },
      linkButton("page-people", "/people"),
      linkButton("to-lobby", "/", "primary"),
    ),
    more: [],
  };
}

/** @param {Lobby} lobby @param {Schemas["LobbyEnd"] | null} ended */
function partsOf(lobby, ended) {
  const { host, opponent } = lobby;
  const me = context.me?.id;
  if (!opponent) return host.id === me ? forHost(lobby) : forGuest(lobby);
  if (ended) return forEndedChallenge(opponent, ended);
  if (host.id === me) return forChallenger(lobby, opponent);
  return opponent.id === me ? forChallenged(lobby) : forBystander(lobby, opponent);
}

/** Removes the answer to this challenge from the inbox, once the reader has seen it here. */
function dismissAnswer() {
  const isListed = inbox.state.inbox?.answers.some(({ lobby_id }) => lobby_id === id);
  if (isListed && store.state.ended && !document.hidden) {
    load("dismiss", () => call("DELETE /me/inbox/{id}", { path: { id } }));
  }
}

/** Leaves the page once the wait has gone on to another lobby, or has ended without this game. */
function followWait() {
  const next = waitStore.state.wait?.lobby?.id;
  if (next && next !== id) go(`/lobbies/${next}`, "replace");
  // If the wait has ended with a game, this page has yet to hear of that.
  setTimeout(() => {
    const isGoingElsewhere = isTaken || isLeaving() || inbox.state.summons || isPending("cancel-invitation");
    if (!next && !isGoingElsewhere) go("/", "replace");
  });
}

function onVisibilityChange() {
  setShownGame({ id, watching: !document.hidden, playingTimed: false });
  if (isTaken) goToGame();
}

onVisibilityChange();
document.addEventListener("visibilitychange", onVisibilityChange);
inbox.watch(dismissAnswer);
store.watch(dismissAnswer);
link.on("game_ready", ({ game_id }) => game_id === id && goToGame());
link.on("your_games", ({ game_ids }) => game_ids.includes(id) && goToGame());
link.on("lobby_closed", ({ lobby_id, reason }) => {
  if (lobby_id === id && isChallenge && !isPending("cancel-invitation")) store.send({ ended: reason });
});

const lobby = await mustLoad(getLobby);
if (lobby) {
  const { house_id, host, opponent } = lobby;
  isChallenge = !!opponent;
  isAwaited = host.id === context.me?.id && !lobby.private;
  if (isAwaited) waitInLobby(lobby).then(() => waitStore.watch(followWait));
  const house = house_id ? await mustLoad(() => getHouse(house_id)) : undefined;
  const isPlayer = [host.id, opponent?.id].includes(context.me?.id ?? "");
  const terms = [
    lobbyTerms(lobby),
    opponent && isPlayer && roleText(lobby),
    t(lobby.private_game ? "watched-by-link" : "watched-by-anybody"),
  ];
  if (host.id === context.me?.id && !opponent) setTitle(t("invitation-waiting"));
  store.show(({ ended }) => {
    const { title, next, more } = partsOf(lobby, ended);
    return stage({
      board: house
        ? board({ house, moves: lobby.opening ?? [] })
        : h("div", { class: "board unknown" }, h("p", { class: "soft" }, t("fresh-house-note"))),
      desk: h(
        "div",
        { class: "stack tight invitation" },
        title,
        h("p", { class: "soft" }, terms.filter(Boolean).join(" · ")),
        next,
      ),
      more,
    });
  });
}
