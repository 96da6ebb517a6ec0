// The lists on the home page, which keep themselves fresh. A list that is empty shows nothing at all.

import { homeClasses } from "../classes/home.js";
import { classHomeworkRow } from "../classes/rows.js";
import { errorText, load } from "../core/actions.js";
import { call } from "../core/api.js";
import { context, isPupil, url } from "../core/context.js";
import { whenPlayer } from "../core/identity.js";
import { liveAnswer } from "../core/live.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { invitationRow, watchInvitations } from "../lobby/invitations.js";
import { watchOverview } from "../lobby/overview.js";
import { watchWaiting } from "../lobby/waiting-list.js";
import { loadStatus } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { section } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { contactRow, listedContacts } from "../people/contacts.js";
import { roleOf } from "../roles.js";
import { tournamentRow } from "../tournament/list.js";

/** @template T @typedef {import("../parts/steady.js").SteadyRow<T>[]} Rows */
/**
 * @typedef {object} Lists
 * @property {Schemas["ClassSummary"][]} classes
 * @property {Schemas["HomeworkSummary"][]} homework The sets that the reader has begun by a link, and not solved.
 * @property {Rows<Game>} games The reader's unfinished games.
 * @property {Rows<Lobby>} invitations The reader's private lobbies.
 * @property {Rows<import("../people/contacts.js").ListedContact>} friends Those who are online.
 * @property {Rows<TournamentSummary>} tournaments
 * @property {Rows<Game>} live Other people's games.
 * @property {number} online
 */

const LIVE_GAMES = 6;
const TOURNAMENTS = 5;
const HOMEWORK_SETS = 3;
const LOADS = ["classes", "homework", "games", "invitations", "friends", "tournaments", "own tournaments"];

/** @type {Lists} */
export const NO_LISTS = {
  classes: [],
  homework: [],
  games: [],
  invitations: [],
  friends: [],
  tournaments: [],
  live: [],
  online: 0,
};

/** @param {View[]} items */
const rows = (items) => items.length > 0 && h("div", { class: "rows" }, items);

/** @param {Rows<Game>} games */
const cards = (games) => games.length > 0 && h("div", { class: "cards" }, games.map(gameCard));

/** @param {Schemas["HomeworkSummary"]} set */
const homeworkRow = (set) =>
  classHomeworkRow({ ...set, tasks: set.task_count, solved: set.solved_count, is_done: false }, "pupil");

/**
 * What is the reader's to do.
 * @param {Lists} lists
 */
export const ownLists = ({ classes, homework, games, invitations }) => [
  homeClasses(classes),
  homework.length > 0 && section("page-homework", rows(homework.map(homeworkRow))),
  games.length + invitations.length > 0 &&
    section("your-games", cards(games), rows(invitations.map(invitationRow))),
];

/**
 * What others are doing. These come and go by themselves, so they belong at the end of the page.
 * @param {Lists} lists
 */
export function othersLists({ friends, tournaments, live }) {
  const failed = LOADS.find(errorText);
  return [
    friends.length > 0 &&
      section(
        "friends-online",
        h(
          "div",
          { class: "friends" },
          friends.map((place) => contactRow(place)),
        ),
      ),
    // A pupil plays only in their class's tournaments, which are listed with the class.
    !isPupil() &&
      tournaments.length > 0 &&
      section("page-tournaments", rows(tournaments.map(({ item, gone }) => tournamentRow(item, gone)))),
    live.length > 0 &&
      section("live-games", cards(live), h("a", { href: url("/community") }, t("all-live-games"))),
    failed && loadStatus(failed),
  ];
}

/** @typedef {{state: Lists, send: (changes: Partial<Lists>) => void}} ListStore */

/**
 * The reader's own tournaments come first, including private ones.
 * @param {ListStore} store
 */
function watchTournaments(store) {
  /** @type {{own: TournamentSummary[] | null, open: TournamentSummary[] | null}} */
  const current = { own: null, open: null };
  const show = (/** @type {Partial<typeof current>} */ lists) => {
    const hadOwn = !!current.own;
    const { own, open } = Object.assign(current, lists);
    if (!open) return;
    const all = [...new Map([...(own ?? []), ...open].map((item) => [item.id, item])).values()];
    // Rows keep their places only once the reader's own have taken theirs.
    const before = lists.own && !hadOwn ? [] : store.state.tournaments;
    store.send({ tournaments: steadyList(before, all.slice(0, TOURNAMENTS)) });
  };
  const status = "current";
  liveAnswer("tournaments", "GET /tournaments", { query: { status } }, ({ items }) =>
    show({ open: items }),
  ).refresh();
  whenPlayer(() => {
    const query = { status, player: context.me?.id };
    liveAnswer("own tournaments", "GET /tournaments", { query }, ({ items }) =>
      show({ own: items }),
    ).refresh();
  });
}

/** @param {ListStore} store */
function watchOwnLists(store) {
  const player = context.me?.id;
  /** Those in which the reader is to move come first. @param {Page<Game>} page */
  const showGames = ({ items }) => {
    const turnOrder = (/** @type {Game} */ game) => Number(game.turn !== roleOf(game, player));
    const sorted = [...items].sort((a, b) => turnOrder(a) - turnOrder(b));
    store.send({ games: steadyList(store.state.games, sorted) });
  };
  const showFriends = (/** @type {Page<Contact>} */ page) => {
    const online = listedContacts(page).filter((contact) => contact.online);
    store.send({ friends: steadyList(store.state.friends, online) });
  };
  const showHomework = (/** @type {Page<Schemas["HomeworkSummary"]>} */ { items }) => {
    // A class's sets are listed with the class.
    const toDo = items.filter((set) => !set.class_id && set.solved_count < set.task_count);
    store.send({ homework: toDo.slice(0, HOMEWORK_SETS) });
  };
  // Following the reader's games would count the reader as present there, which watching their list does not.
  liveAnswer("games", "GET /games", { query: { player, status: "live" } }, showGames).refresh();
  liveAnswer("friends", "GET /me/following", {}, showFriends).refresh();
  load("homework", () => call("GET /homework", { query: { started: true } }), showHomework);
  if (context.me?.kind !== "guest") {
    liveAnswer("classes", "GET /classes", {}, ({ items }) => store.send({ classes: items })).refresh();
  }
}

/**
 * Fills the lists, and keeps them fresh.
 * @param {ListStore} store
 */
export function watchLists(store) {
  watchTournaments(store);
  whenPlayer(() => watchOwnLists(store));
  watchInvitations((invitations) => store.send({ invitations }));
  watchWaiting();
  watchOverview(
    ({ live }) => {
      const me = context.me?.id;
      const others = live.filter((game) => !roleOf(game, me));
      store.send({
        live: steadyList(store.state.live, others.slice(0, LIVE_GAMES)),
      });
    },
    (online) => store.send({ online }),
  );
}
