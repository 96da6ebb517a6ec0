// The reader's tournaments, and the public ones.

import { restoreScroll } from "../core/address.js";
import { context } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading, section } from "../parts/sections.js";
import { organiseAndJoinLinks, tournamentRow } from "../tournament/list.js";

/** @typedef {import("../parts/paging.js").List<TournamentSummary>} List */

const [own, current, finished] = await mustLoad(() =>
  Promise.all([
    context.me && getList("own", "GET /tournaments", { player: context.me.id, limit: 10 }),
    getList("current", "GET /tournaments", { status: "current" }),
    getList("finished", "GET /tournaments", { status: "finished" }),
  ]),
);
const store = simpleStore({ own, current, finished });

/** @param {List} list */
const rows = (list) =>
  pagedList(list, (longer) => store.send({ [list.name]: longer }), {
    item: (tournament) => tournamentRow(tournament),
    style: "rows",
    empty: "no-tournaments",
  });

store.show(({ own, current, finished }) => [
  heading(t("page-tournaments"), organiseAndJoinLinks("primary")),
  context.me?.kind !== "pupil" && h("p", { class: "soft" }, t("tournaments-note")),
  h(
    "div",
    { class: "columns" },
    !!own?.items.length && section("your-tournaments", rows(own)),
    section("current-tournaments", rows(current)),
    finished.items.length > 0 && section("finished-tournaments", rows(finished)),
  ),
]);
restoreScroll();
