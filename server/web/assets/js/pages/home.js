// The lobby.

import { board } from "../board/board.js";
import { act, load } from "../core/actions.js";
import { setAddress } from "../core/address.js";
import { get, getHouse } from "../core/api.js";
import { context, query, url } from "../core/context.js";
import { need } from "../core/frame.js";
import { Link } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { lobbyRow } from "../lobby/lobbies.js";
import { quickPairing } from "../lobby/pairing.js";
import { setUpGame } from "../lobby/setup.js";
import { button, linkButton } from "../parts/buttons.js";
import { gameCard, takeSeat } from "../parts/games.js";
import { section, softNote } from "../parts/sections.js";
import { steady } from "../parts/steady.js";
import { roleOf } from "../roles.js";

/** @template T @typedef {import("../parts/steady.js").Place<T>[]} Places */
/** @typedef {{games: Places<Game>, invitations: Places<Lobby>, lobbies: Places<Lobby>, live: Places<Game>, online: number}} Home */

const LIVE_GAMES = 6;
const REFRESH_MS = 5000;
/** A game in full swing, for those who have never seen one. */
const PICTURE = { house: "cottage", moves: [17, 20, 8, 7, 3, 6], legal: [1, 2, 4] };

/** Games in which the reader is to move come first. @returns {Promise<{games: Game[], invitations: Lobby[]}>} */
async function getOwn() {
  const id = context.me?.id;
  if (!id) return { games: [], invitations: [] };
  /** @type {[Page<Game>, Page<Lobby>]} */
  const [games, hosted] = await Promise.all([
    get("/games", { player: id, status: "live" }),
    get("/me/lobbies"),
  ]);
  const waits = (/** @type {Game} */ game) => Number(game.turn !== roleOf(game, id));
  return {
    games: games.items.sort((a, b) => waits(a) - waits(b)),
    invitations: hosted.items.filter((lobby) => lobby.private),
  };
}

// The reader's games are waited for, since they would push everything else down.
const [own, house] = await need(() => Promise.all([getOwn(), getHouse(PICTURE.house)]));
const link = new Link();
const store = simpleStore(
  /** @type {Home} */ ({
    games: steady([], own.games),
    invitations: steady([], own.invitations),
    lobbies: [],
    live: [],
    online: 0,
  }),
);

/** @param {import("../lobby/setup.js").Opponent} opponent @param {string} [style] */
const setupButton = (opponent, style) =>
  button(`setup-${opponent}`, () => setUpGame(link, opponent), { style });

/** @param {number} online */
const hero = (online) =>
  h(
    "section",
    { class: "hero" },
    h(
      "div",
      { class: "stack" },
      h("h1", {}, t("game-title")),
      h("p", { class: "lead" }, t("tagline"), " ", h("a", { href: url("/learn") }, t("learn-link"))),
      h(
        "div",
        { class: "ways" },
        setupButton("friend", "primary"),
        setupButton("computer", "primary"),
        linkButton("page-local", "/local"),
      ),
      h("p", { class: "online soft" }, online > 0 && t("count-online", { count: online })),
    ),
    h(
      "a",
      { class: "picture", href: url("/learn"), "aria-label": t("page-learn") },
      board({ house, moves: PICTURE.moves, legal: PICTURE.legal, still: true }),
    ),
  );

store.show(({ games, invitations, lobbies, live, online }) => {
  const rows = (/** @type {Places<Lobby>} */ places) =>
    h(
      "div",
      { class: "rows" },
      places.map((place) => lobbyRow(link, place)),
    );
  const cards = (/** @type {Places<Game>} */ places) => h("div", { class: "cards" }, places.map(gameCard));
  return [
    games.length + invitations.length > 0 && section("your-games", cards(games), rows(invitations)),
    hero(online),
    h(
      "div",
      { class: "columns" },
      section("quick-pairing", quickPairing(link)),
      section(
        "open-lobbies",
        h("div", {}, setupButton("open")),
        lobbies.length ? rows(lobbies) : softNote("no-lobbies"),
      ),
    ),
    section(
      "live-games",
      live.length
        ? [cards(live), h("a", { href: url("/watch") }, t("all-live-games"))]
        : softNote("no-live-games"),
    ),
  ];
});

const refresh = () =>
  load("own", getOwn, ({ games, invitations }) =>
    store.send({
      games: steady(store.state.games, games),
      invitations: steady(store.state.invitations, invitations),
    }),
  );
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", ({ lobbies, live }) =>
  store.send({
    lobbies: steady(store.state.lobbies, lobbies),
    live: steady(store.state.live, live.slice(0, LIVE_GAMES)),
  }),
);
link.on("online", ({ people }) => store.send({ online: people }));
link.on("snapshot", ({ game }) => takeSeat(game));
link.on("your_games", refresh);
link.on("lobby_closed", refresh);
// This page follows none of the reader's games, since they are not at those tables.
store.scope.every(REFRESH_MS, () => !document.hidden && link.isOpen && store.state.games.length && refresh());

const [opponent, houseId] = [query().get("play"), query().get("house")];
if (opponent === "friend" || opponent === "computer") {
  setAddress("/");
  act(`setup-${opponent}`, async () =>
    setUpGame(link, opponent, houseId ? await getHouse(houseId) : undefined),
  );
}
