// The table of results, whose cells lead to the games, or let an organiser correct them.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDuelDialog } from "../tournament/duel.js";
import { showEntrant } from "../tournament/entrant.js";
import { markLetter, markOf, marksLegend, markText, standingTag } from "../tournament/marks.js";
import { fittedName } from "../tournament/names.js";
import { sideOf } from "../tournament/state.js";
import { scoreText } from "../tournament/words.js";

/** @typedef {import("./state.js").DisplayState} DisplayState */
/** @typedef {{head: View, cell: (standing: Standing) => View}} Column */

/** The server sends at most this many pairings with a tournament. */
const MOST_PAIRINGS = 1000;
/** As many as fit across a sheet of paper. */
const MOST_ROUNDS = 10;

/**
 * Whether the table has room for a cell for every duel. If not, a player's duels are shown on request.
 * @param {Tournament} tournament
 */
export const hasCells = ({ system, round, played, playing }) =>
  system === "round_robin" ||
  (system === "swiss" && round <= MOST_ROUNDS && played + playing <= MOST_PAIRINGS);

/**
 * A duel as one of its players sees it. Its link is to the first game, which leads on to the second.
 * @param {DisplayState} state
 * @param {Pairing} pairing
 * @param {Player} player
 */
function duelCell({ tournament, organiser }, pairing, player) {
  const { opponent, score } = sideOf(pairing, player.id);
  const mark = markOf(pairing);
  const figures = score && scoreText(opponent ? [score.won, score.lost] : [score.won]);
  const text = figures ?? t("results-in-play");
  const words = [
    h("span", {}, h("b", {}, text), mark && markLetter(mark)),
    tournament.system !== "round_robin" && h("small", {}, opponent ? fittedName(opponent) : t("decided-bye")),
  ];
  const style = classes(
    "outcome",
    opponent && score && score.won > score.lost && "victory",
    mark && "marked",
    mark,
  );
  const names = { name: playerName(player), opponent: opponent ? playerName(opponent) : t("no-opponent") };
  const label = [t("results-duel", { ...names, score: text }), mark && markText(mark)]
    .filter(Boolean)
    .join(", ");
  if (organiser && !tournament.rated) {
    return button("duel", () => openDuelDialog(tournament, pairing), {
      style,
      words,
      label,
      name: `duel ${pairing.number}`,
    });
  }
  const game = score ? pairing.game_ids[0] : pairing.game_ids.at(-1);
  return game
    ? h("a", { class: style, href: url(`/games/${game}`), "aria-label": label, title: label }, words)
    : h("span", { class: style, title: label }, words);
}

/**
 * A round robin has a column for each opponent, and a Swiss for each round. On paper, two players may have met
 * more than once.
 * @param {DisplayState} state
 * @returns {Column[]}
 */
function duelColumns(state) {
  const { system, round, standings } = state.tournament;
  /** @param {Pairing[]} among @param {Player} player */
  const cellsIn = (among, player) =>
    among
      .filter(({ player_ids }) => player_ids.includes(player.id))
      .map((pairing) => duelCell(state, pairing, player));
  if (system === "swiss") {
    return Array.from({ length: round }, (_, index) => {
      const among = state.pairings.filter((pairing) => pairing.round === index + 1);
      return { head: t("column-round", { round: index + 1 }), cell: ({ player }) => cellsIn(among, player) };
    });
  }
  return standings.map(({ player: opponent }) => {
    const among = state.pairings.filter(({ player_ids }) => player_ids.includes(opponent.id));
    return {
      head: h("span", { class: "upright" }, fittedName(opponent)),
      cell: ({ player }) =>
        player.id === opponent.id ? h("span", { class: "soft" }, "×") : cellsIn(among, player),
    };
  });
}

/**
 * The one column of a table that has no room for every duel. It opens a player's list of them.
 * @param {DisplayState} state
 * @returns {Column}
 */
const listColumn = (state) => ({
  head: t("column-duels"),
  cell: ({ player, duels }) =>
    button("column-duels", () => showEntrant(state, player), {
      words: duels,
      label: t("results-duels-of", { name: playerName(player), count: duels }),
    }),
});

/** @param {DisplayState} state */
export function crossTable(state) {
  const { tournament, pairings, organiser } = state;
  const isWhole = hasCells(tournament);
  const columns = isWhole ? duelColumns(state) : [listColumn(state)];
  const head = (/** @type {View} */ words, /** @type {string} */ style) =>
    h("th", { scope: "col", class: style }, words);
  const row = (/** @type {Standing} */ standing) => {
    const name = [h("bdi", {}, playerName(standing.player)), " ", standingTag(standing, tournament)];
    return h(
      "tr",
      { key: standing.player.id },
      h("td", {}, standing.rank),
      h("th", { scope: "row", class: "entrant" }, name),
      h("td", { class: "points" }, standing.points),
      columns.map(({ cell }) => h("td", { class: "duel" }, cell(standing))),
    );
  };
  const heads = [
    head(t("column-rank"), "rank"),
    head(t("column-name"), "entrant"),
    head(t("column-points"), "points"),
    columns.map((column) => head(column.head, "duel")),
  ];
  return [
    h(
      "div",
      { class: "cross-table", tabindex: 0, role: "group", "aria-label": t("results-table") },
      h(
        "table",
        { class: tournament.system },
        h("thead", {}, h("tr", {}, heads)),
        h("tbody", {}, tournament.standings.map(row)),
      ),
    ),
    isWhole && marksLegend(pairings),
    isWhole &&
      organiser &&
      !tournament.rated &&
      h("p", { class: "soft unprinted" }, t("results-correct-hint")),
  ];
}
