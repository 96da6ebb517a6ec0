// What is going on: the games that are being played, the reader's tournaments, and the public ones.

import { restoreScroll } from "../core/address.js";
import { context, isPupil } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { watchOverview } from "../lobby/overview.js";
import { linkButton } from "../parts/buttons.js";
import { gameCard } from "../parts/games.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section, softNote } from "../parts/sections.js";
import { steadyList } from "../parts/steady.js";
import { organiseAndJoinLinks, tournamentRow } from "../tournament/list.js";

/** @typedef {import("../parts/paging.js").List<TournamentSummary>} List */
/** @typedef {import("../parts/steady.js").SteadyRow<Game>[]} GameRows */

const [own, current, finished] = await mustLoad(() =>
  Promise.all([
    context.me && getList("own", "GET /tournaments", { player: context.me.id, limit: 10 }),
    getList("current", "GET /tournaments", { status: "current" }),
    getList("finished", "GET /tournaments", { status: "finished" }),
  ]),
);
const store = simpleStore({ own, current, finished, live: /** @type {GameRows} */ ([]), online: 0 });

/**
 * A section of tournaments, if there are any.
 * @param {string} title
 * @param {List | null} list
 * @param {List | null} [above] Its tournaments are shown already, and are left out here.
 */
function tournamentSection(title, list, above) {
  const isNew = (/** @type {TournamentSummary} */ { id }) => !above?.items.some((shown) => shown.id === id);
  if (!list || !(list.next || list.items.some(isNew))) return false;
  return section(
    title,
    pagedList(list, (longer) => store.send({ [list.name]: longer }), {
      item: (tournament) => isNew(tournament) && tournamentRow(tournament),
      style: "rows",
    }),
  );
}

/** @param {GameRows} live */
const liveSection = (live) =>
  section(
    "live-games",
    live.length
      ? [
          h(
            "div",
            { class: "row" },
            linkButton("page-tv", "/tv", "primary"),
            linkButton("all-live-games", "/games?player=&status=live"),
          ),
          h("div", { class: "cards" }, live.map(gameCard)),
        ]
      : softNote("no-live-games"),
  );

watchOverview(
  ({ live }) => store.send({ live: steadyList(store.state.live, live) }),
  (online) => store.send({ online }),
);
// The games come last, since their list grows and shrinks by itself, and would move whatever is below it.
store.show(({ own, current, finished, live, online }) => [
  heading(t("page-community"), online > 1 && h("p", { class: "soft" }, t("count-online", { count: online }))),
  h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "stack apart" },
      section(
        "page-tournaments",
        !isPupil() && softNote("tournaments-note"),
        h("div", { class: "row" }, organiseAndJoinLinks("primary")),
      ),
      tournamentSection("your-tournaments", own),
      tournamentSection("current-tournaments", current, own),
      tournamentSection("finished-tournaments", finished, own),
    ),
    liveSection(live),
  ),
]);
restoreScroll();
