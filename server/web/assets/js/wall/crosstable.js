// The table of results, whose cells lead to the games.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button, loadStatus } from "../parts/buttons.js";
import { TIE_BREAKS } from "../tournament/tables.js";

/** @typedef {{head: View, cell: (player: Player) => View}} Column */
/**
 * @typedef {{id: string, pairings: Pairing[] | null}} Unfolded One player's duels, where the table has no
 *   room for everybody's.
 */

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
 * @param {Pairing} pairing
 * @param {Player} player
 * @param {boolean} named
 */
function duelCell({ player_ids, players, points, game_ids }, player, named) {
  const side = player_ids.indexOf(player.id);
  const opponent = players[1 - side];
  const won = points?.[side];
  const lost = points?.[1 - side];
  if (!opponent) return h("span", { class: "outcome" }, h("b", {}, won), h("small", {}, t("results-bye")));
  const score = points ? t("score-figures", { won, lost }) : t("results-in-play");
  const words = [h("b", {}, score), named && h("small", {}, h("bdi", {}, playerName(opponent)))];
  const style = classes("outcome", Number(won) > Number(lost) && "victory");
  const game = points ? game_ids[0] : game_ids.at(-1);
  const label = t("results-duel", { name: playerName(player), opponent: playerName(opponent), score });
  return game
    ? h("a", { class: style, href: url(`/games/${game}`), "aria-label": label, title: label }, words)
    : h("span", { class: style, title: t("wall-not-played") }, words);
}

/**
 * A round robin has a column for each opponent, and a Swiss for each round.
 * @param {Tournament} tournament
 * @param {Pairing[]} pairings
 * @returns {Column[]}
 */
function duelColumns({ system, round, standings }, pairings) {
  /** @param {Pairing[]} among @param {Player} player */
  function cellIn(among, player) {
    const pairing = among.find(({ player_ids }) => player_ids.includes(player.id));
    return pairing && duelCell(pairing, player, system === "swiss");
  }
  if (system === "swiss") {
    return Array.from({ length: round }, (_, index) => {
      const among = pairings.filter((pairing) => pairing.round === index + 1);
      return { head: t("column-round", { round: index + 1 }), cell: (player) => cellIn(among, player) };
    });
  }
  return standings.map(({ player: opponent }) => {
    const among = pairings.filter(({ player_ids }) => player_ids.includes(opponent.id));
    return {
      head: h("bdi", { class: "upright" }, playerName(opponent)),
      cell: (player) =>
        player.id === opponent.id ? h("span", { class: "soft" }, "×") : cellIn(among, player),
    };
  });
}

/**
 * @param {Tournament} tournament
 * @param {Pairing[]} pairings All of them, if it `hasCells`.
 * @param {Unfolded | null} unfolded
 * @param {(playerId: string) => unknown} onUnfold
 */
export function crossTable(tournament, pairings, unfolded, onUnfold) {
  const isWhole = hasCells(tournament);
  const columns = isWhole ? duelColumns(tournament, pairings) : [];
  /** @type {("points" | "buchholz" | "sonneborn_berger")[]} */
  const figures = ["points", ...(TIE_BREAKS[tournament.system] ?? [])];
  const head = (/** @type {View} */ words, /** @type {string} */ style) =>
    h("th", { scope: "col", class: style }, words);

  const row = (/** @type {Standing} */ standing) => {
    const { rank, player, state, duels } = standing;
    const isOpen = !isWhole && unfolded?.id === player.id;
    const name = playerName(player);
    const unfold = {
      words: duels,
      label: t("results-duels-of", { name, count: duels }),
      pressed: isOpen,
    };
    return [
      h(
        "tr",
        { key: player.id },
        h("td", {}, rank),
        h(
          "th",
          { scope: "row", class: "entrant" },
          h("bdi", {}, name),
          ["withdrawn", "removed"].includes(state) &&
            h("small", { class: "soft" }, ` (${t(`entrant-${state}`)})`),
        ),
        figures.map((figure) => h("td", { class: figure }, standing[figure])),
        columns.map(({ cell }) => h("td", { class: "duel" }, cell(player))),
        !isWhole &&
          h(
            "td",
            { class: "duel" },
            button("column-duels", () => onUnfold(player.id), unfold),
          ),
      ),
      isOpen &&
        h(
          "tr",
          {},
          h(
            "td",
            { colspan: figures.length + 3, class: "unfolded" },
            unfolded.pairings?.map((pairing) => duelCell(pairing, player, true)) ??
              loadStatus("duels", "loading"),
          ),
        ),
    ];
  };
  return h(
    "div",
    { class: "cross-table", tabindex: 0, role: "group", "aria-label": t("results-table") },
    h(
      "table",
      { class: tournament.system },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          head(t("column-rank"), "rank"),
          head(t("column-name"), "entrant"),
          figures.map((figure) => head(h("span", {}, t(`column-${figure}`)), figure)),
          columns.map((column) => head(column.head, "duel")),
          !isWhole && head(t("column-duels"), "duel"),
        ),
      ),
      h("tbody", {}, tournament.standings.map(row)),
    ),
  );
}
