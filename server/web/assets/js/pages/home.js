// The lobby.

import { board } from "../board/board.js";
import { act, isPending, load } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { call, getHouse, getPosition } from "../core/api.js";
import { context, query, url } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { need } from "../frame.js";
import { inbox, mayLeave } from "../inbox/store.js";
import { lobbyRow } from "../lobby/lobbies.js";
import { quickPairing } from "../lobby/pairing.js";
import { setUpGame } from "../lobby/setup.js";
import { button, linkButton } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { section, softNote } from "../parts/sections.js";
import { steady } from "../parts/steady.js";
import { contactRow, listed, POLL_MS } from "../people/contacts.js";
import { roleOf } from "../roles.js";
import { listTournaments } from "../tournament/api.js";
import { tournamentRow, waysIn } from "../tournament/list.js";

/** @template T @typedef {import("../parts/steady.js").Place<T>[]} Places */
/**
 * @typedef {{games: Places<Game>, invitations: Places<Lobby>, lobbies: Places<Lobby>, live: Places<Game>, tournaments: Places<TournamentSummary>, friends: Places<Listed> | null, online: number}} Home `friends` is null for a reader who follows nobody.
 */
/** @typedef {import("../people/contacts.js").Listed} Listed */

const LIVE_GAMES = 6;
const TOURNAMENTS = 5;
const TOURNAMENTS_MS = 30_000;
/** A game in full swing, for those who have never seen one. */
const PICTURE = { house: "cottage", moves: [17, 20, 8, 7, 3, 6], legal: [1, 2, 4] };

/** Games in which the reader is to move come first. */
async function getOwn() {
  const id = context.me?.id;
  if (!id) return { games: [], invitations: [] };
  const [games, hosted] = await Promise.all([
    call("GET /games", { query: { player: id, status: "live" } }),
    call("GET /me/lobbies"),
  ]);
  const waits = (/** @type {Game} */ game) => Number(game.turn !== roleOf(game, id));
  return {
    games: games.items.sort((a, b) => waits(a) - waits(b)),
    invitations: hosted.items.filter((lobby) => lobby.private),
  };
}

/** The reader's own come first, private ones too. */
async function getTournaments() {
  const status = "current";
  const [own, open] = await Promise.all([
    context.me && listTournaments({ status, player: context.me.id }),
    listTournaments({ status }),
  ]);
  const all = new Map([...(own?.items ?? []), ...open.items].map((item) => [item.id, item]));
  return [...all.values()].slice(0, TOURNAMENTS);
}

const getFollowed = async () => (context.me ? listed(await call("GET /me/following")) : []);

/** @param {Listed[]} contacts */
const onlineOf = (contacts) => contacts.filter(({ online }) => online);

// The reader's games and friends, and the tournaments, are waited for, since they would push everything else down.
const [own, followed, tournaments, house] = await need(() =>
  Promise.all([getOwn(), getFollowed(), getTournaments(), getHouse(PICTURE.house)]),
);
const link = pageLink();
const store = simpleStore(
  /** @type {Home} */ ({
    games: steady([], own.games),
    invitations: steady([], own.invitations),
    lobbies: [],
    live: [],
    tournaments: steady([], tournaments),
    friends: followed.length ? steady([], onlineOf(followed)) : null,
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
      h("h1", { dir: "auto" }, context.name),
      context.welcome && h("p", { class: "lead", dir: "auto" }, context.welcome),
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

/**
 * One row that scrolls sideways, so that those who come and go move nothing below.
 * @param {Places<Listed>} friends
 */
const friendsOnline = (friends) =>
  section(
    "friends-online",
    h(
      "div",
      { class: "friends" },
      friends.length
        ? friends.map((place) => contactRow(place))
        : softNote("no-friends-online", h("a", { href: url("/people") }, t("challenge-anyway"))),
    ),
  );

store.show(({ games, invitations, lobbies, live, tournaments, friends, online }) => {
  const rows = (/** @type {Places<Lobby>} */ places) =>
    h(
      "div",
      { class: "rows" },
      places.map((place) => lobbyRow(link, place)),
    );
  const cards = (/** @type {Places<Game>} */ places) => h("div", { class: "cards" }, places.map(gameCard));
  return [
    games.length + invitations.length > 0 && section("your-games", cards(games), rows(invitations)),
    friends && friendsOnline(friends),
    hero(online),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack apart" },
        section("quick-pairing", quickPairing(link)),
        section(
          "page-tournaments",
          h("div", { class: "row" }, waysIn()),
          tournaments.length
            ? h(
                "div",
                { class: "rows" },
                tournaments.map(({ item, gone }) => tournamentRow(item, gone)),
              )
            : softNote("no-tournaments"),
        ),
      ),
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
link.on("your_games", refresh);
link.on("lobby_closed", refresh);
link.on("game_ready", ({ game_id, timed }) => {
  const { invitations, lobbies } = store.state;
  const isAwaited = [...invitations, ...lobbies].some(({ item }) => item.id === game_id && !item.opponent);
  // The inbox sees to a timed game, and a challenge may have been sent days ago.
  return !timed && isAwaited && mayLeave() ? go(`/games/${game_id}`) : refresh();
});
inbox.watch((before) => before.inbox && before.inbox !== inbox.state.inbox && !document.hidden && refresh());

function poll() {
  if (document.hidden || !link.isOpen) return;
  // This page follows none of the reader's games, since they are not at those tables.
  if (store.state.games.length) refresh();
  const show = (/** @type {Listed[]} */ contacts) =>
    store.send({ friends: steady(store.state.friends ?? [], onlineOf(contacts)) });
  if (store.state.friends && !isPending("contacts")) load("contacts", getFollowed, show);
}
store.scope.every(POLL_MS, poll);
store.scope.every(TOURNAMENTS_MS, () => {
  const show = (/** @type {TournamentSummary[]} */ items) =>
    store.send({ tournaments: steady(store.state.tournaments, items) });
  if (!document.hidden && link.isOpen) load("tournaments", getTournaments, show);
});
store.scope.listen(document, "visibilitychange", poll);

const opponent = query().get("play");
const houseId = query().get("house");
if (opponent === "friend" || opponent === "computer") {
  const opening = query().get("opening")?.split(",").map(Number);
  setAddress("/");
  act(`setup-${opponent}`, async () => {
    const house = houseId ? await getHouse(houseId) : undefined;
    // The board trusts its moves, so the server checks them first.
    if (house && opening) await getPosition(house, opening);
    await setUpGame(link, opponent, house, house && opening);
  });
}
