// A player's rating, results, houses and games, and the ways to reach them.

import { emblem } from "../board/figures.js";
import { restoreScroll } from "../core/address.js";
import { call } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, ratingText, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { countedLine, solveLink, verdict } from "../insights/summary.js";
import { button, linkButton } from "../parts/buttons.js";
import { ratingChart, splitBar } from "../parts/charts.js";
import { gameRow } from "../parts/games.js";
import { houseCard } from "../parts/houses.js";
import { getList, pagedList } from "../parts/paging.js";
import { nameTag } from "../parts/players.js";
import { reportButton } from "../parts/report.js";
import { heading, section, softNote } from "../parts/sections.js";
import { challengeButton, followButton, isReachable, presenceText } from "../people/contacts.js";
import { getScore, scoreLine } from "../people/score.js";
import { ROLES } from "../roles.js";
import { tournamentRow } from "../tournament/list.js";

/** @template T @typedef {import("../parts/paging.js").List<T>} List */

const id = pathId();
const isMe = context.me?.id === id;

/** Whether the reader has muted or blocked this player. */
async function getDistance() {
  const ignored = context.me && !isMe ? await call("GET /me/ignored") : null;
  return ignored?.items.find((entry) => entry.player.id === id)?.distance;
}

/** These may change while the page's other reads are under way, so they have a store of their own. */
const latest = simpleStore({
  contact: /** @type {Contact | null} */ (null),
  insights: /** @type {Schemas["Insights"] | null} */ (null),
});
const liveInsights = liveAnswer("insights", "GET /me/insights", {}, (insights) => latest.send({ insights }));
const liveContact = liveAnswer("contact", "GET /players/{id}/contact", { path: { id } }, (contact) =>
  latest.send({ contact }),
);

const [contact, stats, houses, games, tournaments, distance, score] = await mustLoad(() =>
  Promise.all([
    liveContact.read(),
    call("GET /players/{id}/stats", { path: { id } }),
    getList("houses", "GET /houses", { author: id }),
    getList("games", "GET /games", { player: id }),
    getList("tournaments", "GET /tournaments", { player: id, limit: 10 }),
    getDistance(),
    context.me && !isMe ? getScore(context.me.id, id) : null,
    isMe && liveInsights.read(),
  ]),
);
const { player } = contact;
const store = simpleStore({
  houses,
  games,
  tournaments,
  distance,
  insights: latest.state.insights,
  contact: latest.state.contact ?? contact,
});
latest.watch(() => store.send({ ...latest.state, contact: latest.state.contact ?? contact }));

/** @param {Contact} contact */
function contactButtons(contact) {
  /** @type {import("../people/contacts.js").OnFollow} */
  const onFollow = (_, followed) => liveContact.replaceBy(async () => ({ ...store.state.contact, followed }));
  return h(
    "div",
    { class: "pair reach" },
    challengeButton(contact, { style: "primary", label: undefined }),
    followButton(contact, onFollow, true),
  );
}

/** @param {Contact} contact */
const whereabouts = (contact) => [
  " · ",
  presenceText(contact),
  contact.game_id && [" · ", h("a", { href: url(`/games/${contact.game_id}`) }, t("watch-game"))],
  !contact.challengeable && ` · ${t("challenges-closed", { name: playerName(player) })}`,
];

/** @param {string | undefined} distance */
function distanceButtons(distance) {
  /** @param {Schemas["Ignoring"]["distance"]} wanted @param {string} key */
  const toggle = (wanted, key) => {
    const press = async () => {
      // The player may have been blocked in another tab since this page was drawn.
      const path = { id };
      if (distance !== wanted) {
        await call("PUT /me/ignored/{id}", { path, query: { keep_block: true }, body: { distance: wanted } });
      } else if ((await getDistance()) === wanted) {
        await call("DELETE /me/ignored/{id}", { path });
      }
      store.send({ distance: await getDistance() });
      liveContact.refresh();
    };
    const off = wanted === "muted" && distance === "blocked";
    return button(distance === wanted ? `un${wanted}` : key, press, { name: "distance", off });
  };
  return h("div", { class: "pair distances" }, toggle("muted", "mute"), toggle("blocked", "block"));
}

/** @param {Role} role */
function tally(role) {
  const { won, lost } = stats.results[role];
  return [
    h("p", {}, emblem(role), " ", h("strong", {}, t(`role-${role}`)), ": ", t("tally", { won, lost })),
    won + lost > 0 && splitBar(won / (won + lost), [role, "rest"]),
  ];
}

/** @param {Schemas["Insights"]} insights */
const mistakes = (insights) =>
  section(
    "page-insights",
    h("p", {}, verdict(insights)),
    countedLine(insights),
    h("div", { class: "row" }, linkButton("insights-more", "/learn/mistakes"), solveLink(insights)),
  );

const hasPlayed = ROLES.some((role) => stats.results[role].won + stats.results[role].lost > 0);
const canIgnore = context.me && isReachable(player);
const rating = player.rating && [
  h(
    "p",
    {},
    h("strong", { class: "figure" }, ratingText(player)),
    " ",
    player.rating.provisional && h("span", { class: "soft" }, t("provisional")),
  ),
  stats.ratings.length ? ratingChart(stats.ratings) : softNote("no-rated-duels"),
];
store.show(({ houses, games, tournaments, distance, contact, insights }) => [
  heading(
    player.level ? nameTag(player) : playerName(player),
    isReachable(player) && contactButtons(contact),
    isMe && linkButton("page-account", "/account"),
  ),
  h("p", { class: "soft" }, t(`kind-${player.kind}`), isReachable(player) && whereabouts(contact)),
  h(
    "div",
    { class: "columns" },
    score &&
      context.me &&
      player.kind !== "deleted" &&
      section(
        "score",
        score.won + score.lost
          ? [
              scoreLine(context.me, player, score),
              h("a", { href: url(`/games?player=${context.me.id}&opponent=${id}`) }, t("games-between")),
            ]
          : softNote("no-score"),
      ),
    rating && section("rating", rating),
    section("results-by-role", ROLES.map(tally), hasPlayed && !isMe && softNote("unlisted-count")),
    insights && hasPlayed && mistakes(insights),
  ),
  h(
    "div",
    { class: "row" },
    canIgnore && distanceButtons(distance),
    linkButton("filter-games", `/games?player=${id}`),
    isReachable(player) && reportButton("player", id, playerName(player)),
    context.moderator && isReachable(player) && linkButton("page-moderation", `/moderation/players/${id}`),
  ),
  tournaments.items.length > 0 &&
    section(
      "page-tournaments",
      pagedList(tournaments, (tournaments) => store.send({ tournaments }), {
        item: (tournament) => tournamentRow(tournament),
        style: "rows",
        empty: "no-tournaments",
      }),
    ),
  houses.items.length > 0 &&
    section(
      "page-houses",
      pagedList(houses, (houses) => store.send({ houses }), {
        item: houseCard,
        style: "cards",
        empty: "no-own-houses",
      }),
    ),
  section(
    "page-history",
    pagedList(games, (games) => store.send({ games }), {
      item: gameRow,
      style: "rows",
      empty: hasPlayed ? "no-listed-games" : "no-games-yet",
    }),
  ),
]);
restoreScroll();
