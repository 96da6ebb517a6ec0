// Who is waiting for an opponent, and for what game: searches and public lobbies in one list.

import { requestRedraw } from "../core/actions.js";
import { go } from "../core/address.js";
import { context } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { classes, h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { nameTag } from "../parts/players.js";
import { section } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { askToPlay, lobbyTerms, roleText } from "./lobbies.js";
import { watchOverview } from "./overview.js";
import { startSearch, stopWaiting } from "./wait.js";

/**
 * A search or a lobby, as the list shows it.
 * @typedef {object} Offer
 * @property {string} id
 * @property {Player | null} player Null if their name is not shown.
 * @property {string} terms
 * @property {boolean} needsAccount Whether it must be rated.
 * @property {() => Promise<unknown>} join
 */

/** @type {import("../parts/steady.js").SteadyRow<Offer>[]} */
let rows = [];

/**
 * Joining is itself a search. So if that player is between two pages, or has gone, the reader simply waits.
 * @param {Schemas["Search"]} search
 * @returns {Offer}
 */
function offerOfSearch({ number, player, clock, rated, head_start, flexible }) {
  const isRated = () => rated && (!flexible || !!context.me?.rating);
  const terms = [clockText(clock), head_start && t("head-start"), t(isRated() ? "rated-duel" : "wait-duel")];
  return {
    id: `search ${number}`,
    player,
    terms: terms.filter(Boolean).join(" · "),
    needsAccount: rated && !flexible,
    join: () => startSearch({ search: number, clock, head_start, rated: isRated(), flexible: true }),
  };
}

/** @param {Lobby} lobby @returns {Offer} */
const offerOfLobby = (lobby) => ({
  id: lobby.id,
  player: lobby.host,
  terms: `${lobbyTerms(lobby)} · ${roleText(lobby)}`,
  needsAccount: !!lobby.rated,
  async join() {
    await askToPlay(pageLink(), { type: "join_lobby", lobby_id: lobby.id });
    // The game has begun, so nothing may keep the reader from it.
    await stopWaiting().catch(() => {});
    await go(`/games/${lobby.id}`);
  },
});

/** @param {Offer} offer @param {boolean} gone */
function joinButton({ id, player, needsAccount, join }, gone) {
  if (player && player.id === context.me?.id) return linkButton("open", `/lobbies/${id}`);
  if (needsAccount && !context.me?.rating) return linkButton("sign-in", "/account");
  return button("join", join, {
    style: "primary",
    off: gone,
    sudden: true,
    words: gone ? t("lobby-gone") : null,
  });
}

/** @param {import("../parts/steady.js").SteadyRow<Offer>} place */
const offerRow = ({ item: offer, gone }) =>
  h(
    "div",
    { key: offer.id, class: classes("lobby-row", gone && "gone") },
    h(
      "span",
      {},
      offer.player ? nameTag(offer.player) : t("somebody"),
      h("small", { class: "soft" }, offer.terms),
    ),
    joinButton(offer, gone),
  );

/** The section that lists those who wait, or false if nobody does. */
export const waitingList = () =>
  rows.length > 0 && section("who-waits", h("div", { class: "rows" }, rows.map(offerRow)));

/** How many others are waiting for an opponent. */
export const othersWaiting = () =>
  rows.filter(({ item, gone }) => !gone && (!item.player || item.player.id !== context.me?.id)).length;

/** Keeps `waitingList` fresh, and redraws the page when it changes. Call it once. */
export function watchWaiting() {
  watchOverview(({ searches = [], lobbies }) => {
    const others = searches.filter(({ own }) => !own);
    rows = steadyList(rows, [...others.map(offerOfSearch), ...lobbies.map(offerOfLobby)]);
    requestRedraw();
  });
}
