// A page of a tournament's standings, and the duels of those players.

import { context, url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { nameTag } from "../parts/players.js";
import { softNote } from "../parts/sections.js";
import { currentPairings, liveGameId } from "./state.js";

export const PAGE_ROWS = 30;
/**
 * The tie-breaks of each system, in order.
 * @type {Record<string, ("buchholz" | "sonneborn_berger")[]>}
 */
export const TIE_BREAKS = { swiss: ["buchholz", "sonneborn_berger"], round_robin: ["sonneborn_berger"] };

/** @param {Tournament} tournament @param {(offset: number) => unknown} turnTo */
function pager({ offset, players, standings }, turnTo) {
  const to = offset + standings.length;
  return h(
    "div",
    { class: "row spread" },
    button("rows-before", () => turnTo(Math.max(0, offset - PAGE_ROWS)), { off: !offset }),
    h("span", { class: "soft" }, t("rows-shown", { from: offset + 1, to, players })),
    button("rows-after", () => turnTo(offset + PAGE_ROWS), { off: to >= players }),
  );
}

/**
 * One page of the standings. Before the start, it has only the names.
 * @param {Tournament} tournament
 * @param {(player: Player) => unknown} onPlayer
 * @param {(offset: number) => unknown} turnTo
 */
export function standingsTable(tournament, onPlayer, turnTo) {
  const { standings, status, system, offset, players } = tournament;
  if (!players) return softNote("no-entrants");
  const hasBegun = status !== "open";
  const figures = hasBegun ? [/** @type {const} */ ("points"), ...(TIE_BREAKS[system] ?? [])] : [];
  const styleOf = (/** @type {string} */ name) => (name === "points" ? "points" : "tie-break soft");
  const row = (/** @type {Standing} */ standing, /** @type {number} */ index) => {
    const { player, state } = standing;
    return h(
      "tr",
      { key: player.id, class: classes(player.id === context.me?.id && "own") },
      h("td", {}, hasBegun ? standing.rank : offset + index + 1),
      h(
        "td",
        {},
        button("entrant", () => onPlayer(player), {
          style: "link",
          name: `entrant ${player.id}`,
          words: nameTag(player),
        }),
        state !== "active" && [" ", h("span", { class: "tag" }, t(`entrant-${state}`))],
      ),
      figures.map((name) => h("td", { class: styleOf(name) }, standing[name])),
    );
  };
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t(hasBegun ? "column-rank" : "entry-number")),
    h("th", { scope: "col" }, t("column-name")),
    figures.map((name) => h("th", { scope: "col", class: styleOf(name) }, t(`column-${name}`))),
  );
  return [
    (players > PAGE_ROWS || offset > 0) && pager(tournament, turnTo),
    h("table", { class: "entrants" }, h("thead", {}, head), h("tbody", {}, standings.map(row))),
    hasBegun && h("details", {}, h("summary", {}, t("how-ranked")), h("p", {}, t("tie-breaks", { system }))),
  ];
}

/**
 * A link to each game of a duel.
 * @param {Pairing} pairing
 */
export function gameLinks(pairing) {
  const link = (/** @type {string} */ id, /** @type {string} */ words) =>
    h("a", { key: id, href: url(`/games/${id}`) }, words);
  const live = liveGameId(pairing);
  return h(
    "span",
    { class: "game-links" },
    pairing.game_ids.map((id, index) =>
      link(id, id === live ? t("watch-duel") : t("game-number", { number: index + 1 })),
    ),
    !pairing.points && !live && h("span", { class: "soft" }, t("duel-waits")),
  );
}

/** @param {Tournament} tournament @param {((pairing: Pairing) => unknown) | false} onEnd For an organiser. */
export function duelList(tournament, onEnd) {
  const row = (/** @type {Pairing} */ pairing) => {
    const { number, players, points } = pairing;
    const [one, other] = players.map(playerName);
    const score = points ? t("score-figures", { won: points[0], lost: points[1] }) : "–";
    const ending = { style: "link", name: `ruling ${number}`, off: !!points };
    return h(
      "li",
      { key: number },
      h(
        "span",
        { class: "duellists" },
        h("bdi", {}, one),
        other
          ? [h("strong", {}, score), h("bdi", {}, other)]
          : h("span", { class: "soft" }, t("no-opponent")),
      ),
      gameLinks(pairing),
      onEnd && other && button("end-game", () => onEnd(pairing), ending),
    );
  };
  const pairings = currentPairings(tournament);
  return pairings.length ? h("ul", { class: "rows duel-list" }, pairings.map(row)) : softNote("no-duels");
}
