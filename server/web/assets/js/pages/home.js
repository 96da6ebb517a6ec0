// The lobby.

import { board } from "../board/board.js";
import { homeClasses } from "../classes/home.js";
import { classPath } from "../classes/rows.js";
import { act, errorText, load } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { getHouse, getPosition } from "../core/api.js";
import { addressQuery, context, isPupil, url } from "../core/context.js";
import { whenPlayer } from "../core/identity.js";
import { pageLink } from "../core/link.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import "../frame.js";
import { mayLeave } from "../inbox/store.js";
import { lobbyRow } from "../lobby/lobbies.js";
import { watchOverview } from "../lobby/overview.js";
import { quickPairing } from "../lobby/pairing.js";
import { setUpGame } from "../lobby/setup.js";
import { button, linkButton, loadStatus } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { section, softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { contactRow, listedContacts } from "../people/contacts.js";
import { roleOf } from "../roles.js";
import { organiseAndJoinLinks, tournamentRow } from "../tournament/list.js";

/** @template T @typedef {import("../parts/steady.js").SteadyRow<T>[]} Rows */
/**
 * @typedef {object} Home
 * @property {Schemas["ClassSummary"][]} classes
 * @property {Rows<Game>} games The reader's unfinished games.
 * @property {Rows<Lobby>} invitations The reader's private lobbies.
 * @property {Rows<Lobby>} lobbies The public lobbies.
 * @property {Rows<Game>} live
 * @property {Rows<TournamentSummary> | null} tournaments Null until they have been read.
 * @property {Rows<ListedContact> | null} friends Those online, or null if the reader follows nobody.
 * @property {number} online How many people are online.
 * @property {House | null} house The house of the picture.
 */
/** @typedef {import("../people/contacts.js").ListedContact} ListedContact */

const LIVE_GAMES = 6;
const TOURNAMENTS = 5;
/** A game in full swing, for those who have never seen one. */
const PICTURE = { house: "cottage", moves: [17, 20, 8, 7, 3, 6], legal: [1, 2, 4] };

const link = pageLink();
const store = simpleStore(
  /** @type {Home} */ ({
    classes: [],
    games: [],
    invitations: [],
    lobbies: [],
    live: [],
    tournaments: null,
    friends: null,
    online: 0,
    house: null,
  }),
);

/** @param {import("../lobby/setup.js").Opponent} opponent @param {string} [style] */
const setupButton = (opponent, style) =>
  button(`setup-${opponent}`, () => setUpGame(link, opponent), { style });

/** A pupil's link would work only for classmates, who are easier to challenge from the class's page. */
function friendButton() {
  const [own] = store.state.classes;
  return isPupil() && own
    ? linkButton("class-play-classmate", classPath(own.id), "primary")
    : setupButton("friend", "primary");
}

/** @param {number} online @param {House | null} house */
const hero = (online, house) =>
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
        friendButton(),
        setupButton("computer", "primary"),
        linkButton("page-local", "/local"),
      ),
      h("p", { class: "online soft" }, online > 0 && t("count-online", { count: online })),
    ),
    h(
      "a",
      { class: "picture", href: url("/learn"), "aria-label": t("page-learn") },
      house && board({ house, moves: PICTURE.moves, legal: PICTURE.legal, still: true }),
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

/** @param {Rows<TournamentSummary> | null} tournaments */
function tournamentList(tournaments) {
  if (!tournaments) return loadStatus("tournaments", "loading");
  const rows = tournaments.map(({ item, gone }) => tournamentRow(item, gone));
  return rows.length ? h("div", { class: "rows" }, rows) : softNote("no-tournaments");
}

store.show(({ classes, games, invitations, lobbies, live, tournaments, friends, online, house }) => {
  const rows = (/** @type {Rows<Lobby>} */ places) =>
    h(
      "div",
      { class: "rows" },
      places.map((place) => lobbyRow(link, place)),
    );
  const cards = (/** @type {Rows<Game>} */ places) => h("div", { class: "cards" }, places.map(gameCard));
  const failed = ["classes", "games", "invitations", "friends", "own tournaments", "picture"].find(errorText);
  const tournamentSection = section(
    "page-tournaments",
    h("div", { class: "row" }, organiseAndJoinLinks(), linkButton("class-teach", "/classes")),
    tournamentList(tournaments),
  );
  const lobbySection = section(
    "open-lobbies",
    h("div", {}, setupButton("open")),
    lobbies.length ? rows(lobbies) : softNote("no-lobbies"),
  );
  return [
    homeClasses(classes),
    games.length + invitations.length > 0 && section("your-games", cards(games), rows(invitations)),
    friends && friendsOnline(friends),
    hero(online, house),
    failed && loadStatus(failed),
    h(
      "div",
      { class: "columns" },
      // A pupil plays only within their class.
      h(
        "div",
        { class: "stack apart" },
        section("quick-pairing", quickPairing(link)),
        !isPupil() && tournamentSection,
      ),
      !isPupil() && lobbySection,
    ),
    section(
      "live-games",
      live.length
        ? [cards(live), h("a", { href: url("/watch") }, t("all-live-games"))]
        : softNote("no-live-games"),
    ),
  ];
});

/** Those in which the reader is to move come first. @param {Page<Game>} page */
function showGames({ items }) {
  const turnOrder = (/** @type {Game} */ game) => Number(game.turn !== roleOf(game, context.me?.id));
  const sorted = [...items].sort((a, b) => turnOrder(a) - turnOrder(b));
  store.send({ games: steadyList(store.state.games, sorted) });
}

/**
 * The ids of the reader's lobbies that anybody may take. One may leave its list before its game is announced.
 * @type {Set<string>}
 */
const awaited = new Set();

/** @param {Page<Lobby>} page */
function showInvitations({ items }) {
  for (const { id, opponent } of items) if (!opponent) awaited.add(id);
  const invitations = items.filter((lobby) => lobby.private);
  store.send({ invitations: steadyList(store.state.invitations, invitations) });
}

/** @param {Page<Contact>} page */
function showFriends(page) {
  const { friends } = store.state;
  const online = listedContacts(page).filter((contact) => contact.online);
  if (friends || page.items.length) store.send({ friends: steadyList(friends ?? [], online) });
}

/** @type {{own: TournamentSummary[] | null, open: TournamentSummary[] | null}} */
const current = { own: null, open: null };

/**
 * The reader's own tournaments come first, including private ones.
 * @param {Partial<typeof current>} lists
 */
function showTournaments(lists) {
  const hadOwn = !!current.own;
  const { own, open } = Object.assign(current, lists);
  if (!open) return;
  const all = [...new Map([...(own ?? []), ...open].map((item) => [item.id, item])).values()];
  // Rows keep their places only once the reader's own have taken theirs.
  const before = lists.own && !hadOwn ? [] : (store.state.tournaments ?? []);
  store.send({ tournaments: steadyList(before, all.slice(0, TOURNAMENTS)) });
}

const status = "current";
liveAnswer("tournaments", "GET /tournaments", { query: { status } }, ({ items }) =>
  showTournaments({ open: items }),
).refresh();
whenPlayer(() => {
  const player = context.me?.id;
  const showOwn = (/** @type {Page<TournamentSummary>} */ { items }) => showTournaments({ own: items });
  // Following the reader's games would count the reader as present there, which watching their list does not.
  liveAnswer("games", "GET /games", { query: { player, status: "live" } }, showGames).refresh();
  if (context.me?.kind !== "guest") {
    liveAnswer("classes", "GET /classes", {}, ({ items }) => store.send({ classes: items })).refresh();
  }
  liveAnswer("invitations", "GET /me/lobbies", {}, showInvitations).refresh();
  liveAnswer("friends", "GET /me/following", {}, showFriends).refresh();
  liveAnswer("own tournaments", "GET /tournaments", { query: { status, player } }, showOwn).refresh();
});
load(
  "picture",
  () => getHouse(PICTURE.house),
  (house) => store.send({ house }),
);

watchOverview(
  ({ lobbies, live }) =>
    store.send({
      lobbies: steadyList(store.state.lobbies, lobbies),
      live: steadyList(store.state.live, live.slice(0, LIVE_GAMES)),
    }),
  (online) => store.send({ online }),
);
// The list's update would come up to a second after the reader has cancelled an invitation.
link.on("lobby_closed", ({ lobby_id }) => {
  const { invitations } = store.state;
  const left = invitations.filter(({ item, gone }) => !gone && item.id !== lobby_id).map(({ item }) => item);
  store.send({ invitations: steadyList(invitations, left) });
});
link.on("game_ready", ({ game_id, timed }) => {
  const isAwaited = awaited.has(game_id) || store.state.lobbies.some(({ item }) => item.id === game_id);
  // The inbox takes the reader to a timed game. A challenge may have been sent days ago, so its game takes
  // them nowhere.
  if (!timed && isAwaited && mayLeave()) go(`/games/${game_id}`);
});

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
