// The reader's wait for an opponent, which is a search or a public lobby, and goes on from page to page.
//
// A wait belongs to one tab, which stores it. Each new socket makes sure that the server still has it, so it
// outlasts a reload, a broken link and a restart. It ends with the tab, or when somebody else signs in there.

import { load } from "../core/actions.js";
import { call, isServerPause, Refusal, refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { t } from "../core/words.js";
import { summon } from "../inbox/store.js";
import { cancelLobby } from "./lobbies.js";

/** @typedef {{search: Schemas["QuickPair"], lobby?: undefined} | {lobby: Lobby, search?: undefined}} Wait */

/** A tab that comes back to the site after longer than this has stopped waiting. */
const LONGEST_ABSENCE_MS = 120_000;
/**
 * Begins the `ref` of each search. A search is not sent with `ask`, since its answer may take many minutes, in
 * which the link would keep checking on it.
 */
const SEARCH_REF = "search";

const stored = remembered(
  "wait",
  /** @type {{wait: Wait | null, at: number}} */ ({ wait: null, at: 0 }),
  "tab",
);
const isRecent = Date.now() - stored.get().at < LONGEST_ABSENCE_MS;

export const waitStore = simpleStore({ wait: context.me && isRecent ? stored.get().wait : null });

/** Counts searches, so that the late refusal of one cannot end the next. */
let searchesSent = 0;
/**
 * Settles the promise of `startSearch`.
 * @type {{resolve: () => void, reject: (error: Refusal) => void} | undefined}
 */
let starting;

/** @param {Wait | null} wait */
function setWait(wait) {
  stored.set({ wait, at: Date.now() });
  waitStore.send({ wait });
  if (!wait) confirmStart();
}

function confirmStart() {
  starting?.resolve();
  starting = undefined;
}

/**
 * Takes the reader to their game, or calls them if they are busy or not looking.
 * @param {string} game_id
 */
function callToGame(game_id) {
  setWait(null);
  summon(game_id);
}

/**
 * Looks for an opponent, in place of any earlier wait. It resolves once the server has taken the search.
 * @param {Schemas["QuickPair"]} search
 * @param {string} [name] The name for a visitor, who becomes a guest first.
 * @returns {Promise<void>}
 */
export async function startSearch(search, name) {
  await pageLink().asPlayer(name);
  await stopWaiting();
  setWait({ search });
  sendSearch();
  return new Promise((resolve, reject) => (starting = { resolve, reject }));
}

/**
 * Makes the reader's public lobby this tab's wait.
 * @param {Lobby} lobby
 */
export async function waitInLobby(lobby) {
  if (waitStore.state.wait?.lobby?.id === lobby.id) return;
  await stopWaiting();
  setWait({ lobby });
}

/** If it is too late, because an opponent has just been found, the reader is called to that game. */
export async function stopWaiting() {
  const { wait } = waitStore.state;
  if (wait?.search) {
    setWait(null);
    const link = pageLink();
    await link.ask({ type: "cancel_pairing" }).catch((error) => {
      // A search also ends with its socket.
      if (!["already_paired", "offline"].includes(refusalCode(error) ?? "")) link.reconnect();
    });
  } else if (wait) {
    await cancelLobby(pageLink(), wait.lobby.id);
    if (waitStore.state.wait === wait) setWait(null);
  }
}

function sendSearch() {
  const search = waitStore.state.wait?.search;
  if (search) pageLink().send({ type: "quick_pair", ...search, ref: `${SEARCH_REF} ${++searchesSent}` });
}

/** The server has the search, so it may lead to a game while the reader is between two pages. */
function onSearchTaken() {
  const search = waitStore.state.wait?.search;
  if (search && !search.resume) setWait({ search: { ...search, resume: true } });
  confirmStart();
}

/** @param {unknown} error */
function endWithRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  // Somebody who has just begun another timed game must not be disturbed in it.
  if (starting) starting.reject(error);
  else if (refusalCode(error) !== "already_playing") notify(t("wait-ended"), " ", error.message);
  setWait(null);
}

/** @param {ServerMessageOf<"error">} problem */
function onError(problem) {
  if (problem.ref !== `${SEARCH_REF} ${searchesSent}` || !waitStore.state.wait?.search) return;
  const refusal = new Refusal(problem);
  if (problem.code === "already_paired") callToGame(String(problem.details?.game_id));
  else if (!isServerPause(refusal)) endWithRefusal(refusal);
}

/**
 * Opens the lobby anew if the server has lost it, as it does in a restart or while the host is away.
 * @param {Wait & {lobby: Lobby}} wait
 */
async function restoreLobby(wait) {
  const { id, host, created_at, house_name, ...terms } = wait.lobby;
  const isWanted = () => waitStore.state.wait === wait;
  const refusal = await call("GET /lobbies/{id}", { path: { id } }).then(() => undefined, refusalCode);
  if (!isWanted()) return;
  if (refusal === "lobby_taken") callToGame(id);
  if (refusal !== "lobby_not_found") return;
  try {
    const answer = await pageLink().ask({ type: "create_lobby", ...terms });
    if (answer.type === "snapshot") leaveAndCall(answer.game.id);
    if (answer.type !== "lobby_created") return;
    if (isWanted()) setWait({ lobby: { ...wait.lobby, id: answer.lobby_id } });
    else await cancelLobby(pageLink(), answer.lobby_id);
  } catch (error) {
    if (isWanted() && refusalCode(error) !== "offline" && !isServerPause(error)) endWithRefusal(error);
  }
}

/**
 * For a game that this socket has been put into. Following it would count the reader as present at its board.
 * @param {string} game_id
 */
function leaveAndCall(game_id) {
  pageLink().send({ type: "unwatch", game_id });
  callToGame(game_id);
}

/** Keeps the wait going on this page. Call it once, when the reader is a player. */
export function keepWaiting() {
  const link = pageLink();
  const lobbyId = () => waitStore.state.wait?.lobby?.id;
  link.onOpen(sendSearch);
  link.on("seeking", onSearchTaken);
  link.on("waiting_for_house", onSearchTaken);
  link.on("error", onError);
  link.on("snapshot", ({ ref, game }) => String(ref).startsWith(SEARCH_REF) && leaveAndCall(game.id));
  // One with a `ref` answers the reader's own cancellation, and may come after they have begun again.
  link.on("seek_closed", ({ ref }) => ref === undefined && waitStore.state.wait?.search && setWait(null));

  link.on("your_games", ({ game_ids }) => {
    const { wait } = waitStore.state;
    if (!wait?.lobby) return;
    if (game_ids.includes(wait.lobby.id)) callToGame(wait.lobby.id);
    else load("wait", () => restoreLobby(wait));
  });
  link.on("game_ready", ({ game_id }) => game_id === lobbyId() && callToGame(game_id));
  link.on("lobby_closed", ({ lobby_id }) => lobby_id === lobbyId() && setWait(null));

  // This reads what is stored, and not the state, because signing out has emptied only the storage.
  const notePresence = () => {
    const { wait } = stored.get();
    if (wait && waitStore.state.wait) stored.set({ wait, at: Date.now() });
  };
  addEventListener("pagehide", notePresence);
  document.addEventListener("visibilitychange", notePresence);
}
