// The display's last scene: the podium, the cross-table and the files to take home.

import { errorText, load } from "../core/actions.js";
import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { section, softNote } from "../parts/sections.js";
import { getTournament, tournamentPath } from "../tournament/api.js";
import { pager } from "../tournament/pager.js";
import { placesExplained } from "../tournament/places.js";
import { MOST_ROWS } from "../tournament/state.js";
import { tournamentTermsText } from "../tournament/words.js";
import { crossTable, hasCells } from "./crosstable.js";
import { podium } from "./leaders.js";
import { questionList } from "./question-view.js";
import { sceneOf } from "./state.js";

/**
 * Keeps the pairings of the cross-table up to date while it is on show. The socket brings only each player's
 * latest.
 * @param {import("./state.js").DisplayStore} store
 * @param {(offset: number) => void} turnRows
 */
export function followResults(store, turnRows) {
  let loadedFor = store.state.tournament;
  store.watch((before) => {
    const { tournament } = store.state;
    if (sceneOf(store.state) !== "results") {
      // The other scenes show the top of the table.
      if (sceneOf(before) === "results") turnRows(0);
      return;
    }
    if (tournament === loadedFor || !hasCells(tournament)) return;
    loadedFor = tournament;
    load(
      "pairings",
      () => getTournament(tournament.id, { limit: 1 }),
      ({ pairings }) => store.send({ type: "set", changes: { pairings } }),
    );
  });
}

/** @param {Tournament} tournament */
function downloads({ id, on_paper }) {
  /** @param {string} key @param {string} file */
  const link = (key, file) =>
    h("a", { class: "button", href: url(`/api/v1${tournamentPath(id)}/${file}`), download: true }, t(key));
  return h(
    "div",
    { class: "row unprinted" },
    button("print", () => print(), { style: "primary" }),
    link("results-csv", `standings.csv?language=${document.documentElement.lang}`),
    !on_paper && link("results-zip", "games.zip"),
  );
}

/** @param {Tournament} tournament */
function summaryText(tournament) {
  const { players, status, ends_at } = tournament;
  const when = status === "finished" && ends_at && dateText(ends_at);
  return [tournamentTermsText(tournament), t("count-players", { count: players }), when]
    .filter(Boolean)
    .join(" · ");
}

/** @param {import("./state.js").DisplayState} state @param {import("./view.js").Actions} actions */
export function resultsScene(state, actions) {
  const { tournament, found } = state;
  const { status, on_paper, players, offset } = tournament;
  const isOver = status === "finished";
  const turn = (/** @type {number} */ page) => actions.turnRows(page * MOST_ROWS);
  return [
    isOver && !offset && podium(tournament),
    section(
      isOver ? "results-table" : "results-so-far",
      h(
        "div",
        { class: "heading" },
        h("p", { class: "soft" }, summaryText(tournament)),
        downloads(tournament),
      ),
      players ? crossTable(state) : softNote("results-nobody"),
      pager(offset / MOST_ROWS, Math.ceil(players / MOST_ROWS), turn),
      errorText("pairings") && loadStatus("pairings"),
      placesExplained(tournament),
    ),
    h(
      "div",
      { class: "unprinted" },
      !on_paper && (isOver ? questionList(found, actions) : softNote("results-unfinished")),
    ),
  ];
}
