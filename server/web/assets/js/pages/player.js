// A player's rating, results, houses and games.

import { call, get } from "../api.js";
import { emblem } from "../board/runners.js";
import { context, pathId, ROLES } from "../context.js";
import { el, fill } from "../dom.js";
import { show } from "../page.js";
import { ratingChart, splitBar } from "../parts/figures.js";
import { button, linkButton } from "../parts/forms.js";
import { emptyNote, gameList, heading, houseCard, section } from "../parts/lists.js";
import { playerName, ratingText, t } from "../words.js";

const id = pathId();
/** @type {[Player, Schemas["PlayerStats"], Page<House>, Element]} */
const [player, stats, houses, games] = await Promise.all([
  get(`/players/${id}`),
  get(`/players/${id}/stats`),
  get("/houses", { author: id }),
  gameList({ player: id }),
]);
const distances = el("div", { class: "row" });

async function showDistance() {
  /** @type {Page<Schemas["Ignored"]>} */
  const ignored = await get("/me/ignored");
  const distance = ignored.items.find((entry) => entry.player.id === id)?.distance;
  const keep = (/** @type {string} */ next) => () =>
    call("PUT", `/me/ignored/${id}`, { distance: next }).then(showDistance);
  const release = () => call("DELETE", `/me/ignored/${id}`).then(showDistance);
  fill(
    distances,
    distance ? button(`un${distance}`, release) : button("mute", keep("muted")),
    distance !== "blocked" && button("block", keep("blocked")),
  );
}

/** @param {Role} role */
function tally(role) {
  const { won, lost } = stats.results[role];
  const words = el(
    "p",
    {},
    emblem(role),
    " ",
    el("strong", {}, t(`role-${role}`)),
    ": ",
    t("tally", { won, lost }),
  );
  return el(
    "div",
    { class: "stack tight" },
    words,
    won + lost > 0 && splitBar(won / (won + lost), [role, "rest"]),
  );
}

const isMe = context.me?.id === id;
if (context.me && !isMe && !["computer", "deleted"].includes(player.kind)) await showDistance();
const rating = player.rating && [
  el(
    "p",
    {},
    el("strong", { class: "figure" }, ratingText(player)),
    " ",
    player.rating.provisional && el("span", { class: "soft" }, t("provisional")),
  ),
  stats.ratings.length ? ratingChart(stats.ratings) : emptyNote("no-rated-duels"),
];
show(
  heading(
    playerName(player),
    distances,
    isMe && linkButton("page-account", "/account"),
    linkButton("filter-games", `/games?player=${id}`),
  ),
  el("p", { class: "soft" }, t(`kind-${player.kind}`)),
  el(
    "div",
    { class: "columns" },
    rating && section("rating", rating),
    section("results-by-role", el("div", { class: "stack" }, ROLES.map(tally))),
  ),
  houses.items.length > 0 &&
    section("page-houses", el("div", { class: "cards" }, houses.items.map(houseCard))),
  section("page-history", games),
);
