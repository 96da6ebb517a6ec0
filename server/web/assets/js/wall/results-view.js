// A tournament's results, as they are read on a screen and printed.

import { errorText } from "../core/actions.js";
import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { dateText, t } from "../core/words.js";
import { button, linkButton, loadStatus } from "../parts/buttons.js";
import { heading, section, softNote } from "../parts/sections.js";
import { tournamentPath } from "../tournament/api.js";
import { tournamentTermsText } from "../tournament/words.js";
import { podium } from "./leaders.js";

/** @param {Tournament} tournament */
function downloads({ id }) {
  /**
   * @param {string} key
   * @param {string} file
   * @param {string} query
   */
  const link = (key, file, query = "") =>
    h(
      "a",
      { class: "button", href: url(`/api/v1${tournamentPath(id, file)}${query}`), download: true },
      t(key),
    );
  return [
    button("print", () => print(), { style: "primary" }),
    link("results-csv", "standings.csv", `?language=${document.documentElement.lang}`),
    link("results-zip", "games.zip"),
  ];
}

/** @param {Tournament} tournament */
function summary(tournament) {
  const { players, status, ends_at } = tournament;
  const when = status === "finished" && ends_at ? dateText(ends_at) : t(`tournament-${status}`);
  return [tournamentTermsText(tournament), t("count-players", { count: players }), when].join(" · ");
}

/** @param {Tournament} tournament @param {{top: Standing[], table: View, questions: View}} parts */
export function resultsView(tournament, { top, table, questions }) {
  const { id, name, status, system, players } = tournament;
  const isOver = status === "finished";
  return [
    heading(name, linkButton("to-tournament", tournamentPath(id)), downloads(tournament)),
    h("p", { class: "soft" }, summary(tournament)),
    isOver && podium(top),
    section(
      isOver ? "results-table" : "results-so-far",
      players ? table : softNote("results-nobody"),
      errorText("pairings") && loadStatus("pairings"),
      h("p", { class: "soft tie-breaks" }, t("tie-breaks", { system })),
    ),
    h("div", { class: "unprinted" }, isOver ? questions : softNote("results-unfinished")),
  ];
}
