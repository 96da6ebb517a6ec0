// One pupil's term: their tournaments, homework, journey, puzzles, mistakes and games.

import { pupilTools } from "../classes/pupil-tools.js";
import { classHomeworkRow, classPath, classTournamentRow } from "../classes/rows.js";
import { call } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { liveAnswer } from "../core/live.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { insightsView } from "../insights/view.js";
import { starRow, stopName, stopPath } from "../journey/stop.js";
import { gameRow } from "../parts/games.js";
import { getList, pagedList } from "../parts/paging.js";
import { playerLink } from "../parts/players.js";
import { heading, section, softNote } from "../parts/sections.js";

const id = pathId();
const path = { id, player: location.pathname.slice(context.base.length).split("/")[4] };
/** The figures may change while the page's other reads are under way, so they have a store of their own. */
const latest = simpleStore({ insights: /** @type {Schemas["Insights"] | null} */ (null) });
const liveInsights = liveAnswer(
  "insights",
  "GET /classes/{id}/pupils/{player}/insights",
  { path },
  (insights) => latest.send({ insights }),
);
const [pupil, games] = await mustLoad(() =>
  Promise.all([
    call("GET /classes/{id}/pupils/{player}", { path }),
    getList("games", "GET /classes/{id}/pupils/{player}/games", {}, path),
    liveInsights.read(),
  ]),
);
const store = simpleStore({ games, ...latest.state });
latest.watch(() => store.send(latest.state));

/** @param {string} key @param {View} value */
const figure = (key, value) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, value));

/** @param {View[]} rows */
const rowsOrNote = (rows) => (rows.length ? h("div", { class: "rows" }, rows) : softNote("class-none-yet"));

/** @param {Schemas["Stop"]} stop */
const stopRow = (stop) =>
  h(
    "li",
    {},
    h("a", { href: url(stopPath(stop)) }, `${stop.number}. ${stopName(stop)}`),
    starRow(stop.stars),
  );

const { puzzles, journey } = pupil;
const finishedStops = journey.stops.filter(({ stars }) => stars > 0);
store.show((state) => [
  heading(pupil.name, h("a", { class: "button", href: url(classPath(id)) }, h("bdi", {}, pupil.class_name))),
  pupil.player.kind !== "pupil" && softNote("class-has-account", playerLink(pupil.player)),
  h(
    "dl",
    { class: "pupil-figures" },
    figure("class-points", pupil.points),
    figure("class-tournaments", pupil.tournaments),
    figure("class-tasks-solved", pupil.tasks_solved),
    figure("class-stars", journey.progress.stars),
    figure("class-puzzles-solved", puzzles.solved),
    figure("class-puzzle-rating", puzzles.solved ? Math.round(puzzles.rating.value) : "–"),
  ),
  h(
    "div",
    { class: "columns" },
    section("page-tournaments", rowsOrNote(pupil.results.map((result) => classTournamentRow(result)))),
    section(
      "class-homework",
      rowsOrNote(pupil.homework.map((set) => classHomeworkRow(set, pupil.is_teacher ? "report" : "pupil"))),
    ),
  ),
  section(
    "journey-title",
    finishedStops.length
      ? h("ol", { class: "stop-list" }, finishedStops.map(stopRow))
      : softNote("class-none-yet"),
  ),
  pupil.is_teacher && h("div", { class: "columns" }, pupilTools(id, pupil), h("div")),
  state.insights && section("insights-of-pupil", insightsView(state.insights, "h3")),
  section(
    "page-history",
    pagedList(state.games, (games) => store.send({ games }), {
      item: gameRow,
      style: "rows",
      empty: "class-none-yet",
    }),
  ),
]);
