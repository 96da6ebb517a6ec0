// The lobby.

import { board } from "../board/board.js";
import { act, isPending, load } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { call, getHouse, getPosition } from "../core/api.js";
import { addressQuery, context, url } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { inbox, mayLeave } from "../inbox/store.js";
import { lobbyRow } from "../lobby/lobbies.js";
import { quickPairing } from "../lobby/pairing.js";
import { setUpGame } from "../lobby/setup.js";
import { button, linkButton } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { section, softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { contactRow, listedContacts, POLL_MS } from "../people/contacts.js";
import { roleOf } from "../roles.js";
import { listTournaments } from "../tournament/api.js";
import { organiseAndJoinLinks, tournamentRow } from "../tournament/list.js";

/** @template T @typedef {import("../parts/steady.js").SteadyRow<T>[]} Rows */
/**
 * @typedef {object} Home
 * @property {Rows<Game>} games The reader's unfinished games.
 * @property {Rows<Lobby>} invitations The reader's private lobbies.
 * @property {Rows<Lobby>} lobbies The public lobbies.
 * @property {Rows<Game>} live
 * @property {Rows<TournamentSummary>} tournaments
 * @property {Rows<ListedContact> | null} friends Those online, or null if the reader follows nobody.
 * @property {number} online How many people are online.
 */
/** @typedef {import("../people/contacts.js").ListedContact} ListedContact */

const LIVE_GAMES = 6;
const TOURNAMENTS = 5;
const TOURNAMENTS_POLL_MS = 30_000;
/** A game in full swing, for those who have never seen one. */
const PICTURE = { house: "cottage", moves: [17, 20, 8, 7, 3, 6], legal: [1, 2, 4] };

/** The reader's unfinished games, with those in which they are to move first, and their private lobbies. */
async function getOwn() {
  const id = context.me?.id;
  if (!id) return { games: [], invitations: [] };
  const [games, hosted] = await Promise.all([
    call("GET /games", { query: { player: id, status: "live" } }),
    call("GET /me/lobbies"),
  ]);
  const turnOrder = (/** @type {Game} */ game) => Number(game.turn !== roleOf(game, id));
  return {
    games: games.items.sort((a, b) => turnOrder(a) - turnOrder(b)),
    invitations: hosted.items.filter((lobby) => lobby.private),
  };
}

/** The current tournaments. The reader's own come first, including private ones. */
async function getTournaments() {
  const status = "current";
  const [own, open] = await Promise.all([
    context.me && listTournaments({ status, player: context.me.id }),
    listTournaments({ status }),
  ]);
  const all = new Map([...(own?.items ?? []), ...open.items].map((item) => [item.id, item]));
  return [...all.values()].slice(0, TOURNAMENTS);
}

const getFollowed = async () => (context.me ? listedContacts(await call("GET /me/following")) : []);

/** @param {ListedContact[]} contacts */
const onlineOf = (contacts) => contacts.filter(({ online }) => online);

// These are loaded before anything is drawn, since arriving later they would push the rest of the page down.
const [own, followed, tournaments, house] = await mustLoad(() =>
  Promise.all([getOwn(), getFollowed(), getTournaments(), getHouse(PICTURE.house)]),
);
const link = pageLink();
const store = simpleStore(
  /** @type {Home} */ ({
    games: steadyList([], own.games),
    invitations: steadyList([], own.invitations),
    lobbies: [],
    live: [],
    tournaments: steadyList([], tournaments),
    friends: followed.length ? steadyList([], onlineOf(followed)) : null,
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
 * @param {Rows<ListedContact>} friends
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
  const rows = (/** @type {Rows<Lobby>} */ places) =>
    h(
      "div",
      { class: "rows" },
      places.map((place) => lobbyRow(link, place)),
    );
  const cards = (/** @type {Rows<Game>} */ places) => h("div", { class: "cards" }, places.map(gameCard));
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
          h("div", { class: "row" }, organiseAndJoinLinks()),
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
      games: steadyList(store.state.games, games),
      invitations: steadyList(store.state.invitations, invitations),
    }),
  );
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", ({ lobbies, live }) =>
  store.send({
    lobbies: steadyList(store.state.lobbies, lobbies),
    live: steadyList(store.state.live, live.slice(0, LIVE_GAMES)),
  }),
);
link.on("online", ({ people }) => store.send({ online: people }));
link.on("your_games", refresh);
link.on("lobby_closed", refresh);
link.on("game_ready", ({ game_id, timed }) => {
  const { invitations, lobbies } = store.state;
  const isAwaited = [...invitations, ...lobbies].some(({ item }) => item.id === game_id && !item.opponent);
  // The inbox takes the reader to a timed game. A challenge may have been sent days ago, so its game takes
  // them nowhere.
  return !timed && isAwaited && mayLeave() ? go(`/games/${game_id}`) : refresh();
});
inbox.watch((before) => {
  const hasInboxChanged = before.inbox && before.inbox !== inbox.state.inbox;
  if (hasInboxChanged && !document.hidden) refresh();
});

function poll() {
  if (document.hidden || !link.isOpen) return;
  // The reader's games are polled, since watching them would count the reader as present there.
  if (store.state.games.length) refresh();
  const show = (/** @type {ListedContact[]} */ contacts) =>
    store.send({ friends: steadyList(store.state.friends ?? [], onlineOf(contacts)) });
  if (store.state.friends && !isPending("contacts")) load("contacts", getFollowed, show);
}
store.scope.every(POLL_MS, poll);
store.scope.every(TOURNAMENTS_POLL_MS, () => {
  const show = (/** @type {TournamentSummary[]} */ items) =>
    store.send({ tournaments: steadyList(store.state.tournaments, items) });
  if (!document.hidden && link.isOpen) load("tournaments", getTournaments, show);
});
store.scope.onVisible(poll);

// Other pages link here to open the setup dialog, as in `/?play=computer&house=farm&opening=1,4`.
const opponent = addressQuery().get("play");
const houseId = addressQuery().get("house");
if (opponent === "friend" || opponent === "computer") {
  const opening = addressQuery().get("opening")?.split(",").map(Number);
  setAddress("/");
  act(`setup-${opponent}`, async () => {
    const house = houseId ? await getHouse(houseId) : undefined;
    // The board does not check the moves that it is given, so the server checks them first.
    if (house && opening) await getPosition(house, opening);
    await setUpGame(link, opponent, house, house && opening);
  });
}
