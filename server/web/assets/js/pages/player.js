// A player's rating, results, houses and games.

import { emblem } from "../board/figures.js";
import { keepPlace } from "../core/address.js";
import { call, get } from "../core/api.js";
import { context, pathId } from "../core/context.js";
import { need } from "../core/frame.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, ratingText, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { ratingChart, splitBar } from "../parts/charts.js";
import { gameRow } from "../parts/games.js";
import { houseCard } from "../parts/houses.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section, softNote } from "../parts/sections.js";
import { ROLES } from "../roles.js";

/** @template T @typedef {import("../parts/paging.js").List<T>} List */

const id = pathId();
const isMe = context.me?.id === id;

/** Whether the reader has muted or blocked this player. */
async function getDistance() {
  /** @type {Page<Schemas["Ignored"]> | null} */
  const ignored = context.me && !isMe ? await get("/me/ignored") : null;
  return ignored?.items.find((entry) => entry.player.id === id)?.distance;
}

/** @type {[Player, Schemas["PlayerStats"], List<House>, List<Game>, string | undefined]} */
const [player, stats, houses, games, distance] = await need(() =>
  Promise.all([
    get(`/players/${id}`),
    get(`/players/${id}/stats`),
    getList("houses", "/houses", { author: id }),
    getList("games", "/games", { player: id }),
    getDistance(),
  ]),
);
const store = simpleStore({ houses, games, distance });

/** @param {string | undefined} distance */
function distanceButtons(distance) {
  /** @param {string} wanted @param {string} key */
  const toggle = (wanted, key) => {
    const press = async () => {
      // The player may have been blocked in another tab since this page was drawn.
      if (distance !== wanted) await call("PUT", `/me/ignored/${id}?keep_block=true`, { distance: wanted });
      else if ((await getDistance()) === wanted) await call("DELETE", `/me/ignored/${id}`);
      store.send({ distance: await getDistance() });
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

const hasPlayed = ROLES.some((role) => stats.results[role].won + stats.results[role].lost > 0);
const canIgnore = context.me && !isMe && !["computer", "deleted"].includes(player.kind);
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
store.show(({ houses, games, distance }) => [
  heading(
    playerName(player),
    canIgnore && distanceButtons(distance),
    isMe && linkButton("page-account", "/account"),
    linkButton("filter-games", `/games?player=${id}`),
  ),
  h("p", { class: "soft" }, t(`kind-${player.kind}`)),
  h(
    "div",
    { class: "columns" },
    rating && section("rating", rating),
    section("results-by-role", ROLES.map(tally), hasPlayed && !isMe && softNote("unlisted-count")),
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
keepPlace();
