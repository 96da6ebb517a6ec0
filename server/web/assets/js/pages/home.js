// The lobby.

import { board } from "../board/board.js";
import { homeClasses } from "../classes/home.js";
import { errorText, load } from "../core/actions.js";
import { getHouse } from "../core/api.js";
import { context, isPupil, url } from "../core/context.js";
import { whenPlayer } from "../core/identity.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import "../frame.js";
import { invitationRow, watchInvitations } from "../lobby/invitations.js";
import { watchOverview } from "../lobby/overview.js";
import { openFromAddress, playComputer, playPerson } from "../lobby/setup.js";
import { waitingList, watchWaiting } from "../lobby/waiting-list.js";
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

const store = simpleStore(
  /** @type {Home} */ ({
    classes: [],
    games: [],
    invitations: [],
    live: [],
    tournaments: null,
    friends: null,
    online: 0,
    house: null,
  }),
);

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
        button("setup-person", playPerson, { style: "primary" }),
        button("setup-computer", playComputer, { style: "primary" }),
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

store.show(({ classes, games, invitations, live, tournaments, friends, online, house }) => {
  const cards = (/** @type {Rows<Game>} */ places) => h("div", { class: "cards" }, places.map(gameCard));
  const failed = ["classes", "games", "invitations", "friends", "own tournaments", "picture"].find(errorText);
  const tournamentSection = section(
    "page-tournaments",
    h("div", { class: "row" }, organiseAndJoinLinks(), linkButton("class-teach", "/classes")),
    tournamentList(tournaments),
  );
  return [
    homeClasses(classes),
    games.length + invitations.length > 0 &&
      section("your-games", cards(games), h("div", { class: "rows" }, invitations.map(invitationRow))),
    friends && friendsOnline(friends),
    hero(online, house),
    failed && loadStatus(failed),
    waitingList(),
    !isPupil() && tournamentSection,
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
  liveAnswer("friends", "GET /me/following", {}, showFriends).refresh();
  liveAnswer("own tournaments", "GET /tournaments", { query: { status, player } }, showOwn).refresh();
});
load(
  "picture",
  () => getHouse(PICTURE.house),
  (house) => store.send({ house }),
);

watchOverview(
  ({ live }) =>
    store.send({
      live: steadyList(store.state.live, live.slice(0, LIVE_GAMES)),
    }),
  (online) => store.send({ online }),
);
watchInvitations((invitations) => store.send({ invitations }));
watchWaiting();
openFromAddress();
