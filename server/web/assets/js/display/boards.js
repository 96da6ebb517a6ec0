// The wall's boards: all of them small, or one large.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { classes, h } from "../core/view.js";
import { clockFace, endingText, playerName, t } from "../core/words.js";
import { ownPlies, timeLeft } from "../game/state.js";
import { button, linkButton } from "../parts/buttons.js";
import { thumbnail } from "../parts/houses.js";
import { moverOf } from "../roles.js";
import { duelButton } from "../tournament/duel.js";
import { markOf, markTag } from "../tournament/marks.js";
import { fittedName } from "../tournament/names.js";
import { scoreText } from "../tournament/words.js";
import { fittedGridProps } from "./fit.js";
import { shownGame } from "./state.js";

/** @typedef {import("./state.js").DisplayState} DisplayState */
/** @typedef {import("./state.js").Followed} Followed */
/** @typedef {(event: import("./state.js").DisplayEvent) => void} Send */

/** A tile's width over its height. */
const TILE_SHAPE = 1.15;

/**
 * The role of a pairing's first (0) or second (1) player. The first is the Gangster in the first game, and
 * then they swap.
 * @param {number} index
 * @param {Game | null | undefined} game
 */
const roleAt = (index, game) => moverOf(index + (game?.duel?.game ?? 1) - 1);

/**
 * A line for each player, with their clock and score. The order stays the same when the roles swap.
 * @param {Pairing} duel
 * @param {Followed | undefined} shown
 */
function playerLines({ players, points }, shown) {
  const game = shown?.game;
  return players.map((player, index) => {
    const role = roleAt(index, game);
    const ms = shown && !points ? timeLeft(shown, role) : null;
    const toMove = !points && game?.turn === role;
    return h(
      "span",
      {
        class: classes(
          "duellist",
          role,
          toMove && "moving",
          points && points[index] > points[1 - index] && "ahead",
        ),
      },
      emblem(role),
      fittedName(player),
      toMove && h("span", { class: "unseen" }, t("to-move", { role })),
      ms !== null && h("span", { class: "time", translate: "no" }, clockFace(ms, false)),
      h("b", { class: "wins" }, points?.[index] ?? game?.duel?.score[role] ?? 0),
    );
  });
}

/**
 * The duel's score, the game's winner, or whom the game waits for, or "".
 * @param {Pairing} duel
 * @param {Followed | undefined} shown
 */
function duelStatusText({ players, player_ids, points, waiting_for = [], missing = [] }, shown) {
  const game = shown?.game;
  if (points) return scoreText(points);
  if (game?.result) {
    const winner = players.find((_, index) => roleAt(index, game) === game.result?.winner);
    return winner ? t("award", { name: playerName(winner) }) : t("game-off");
  }
  const isAwaited = (/** @type {number} */ index) =>
    missing.includes(player_ids[index]) ||
    (game?.duel?.game === 1 && ownPlies(game) <= index
      ? game.presence?.present[moverOf(index)] === false
      : waiting_for.includes(player_ids[index]));
  const names = players.filter((_, index) => isAwaited(index)).map(playerName);
  return names.length ? t("display-awaited", { names }) : "";
}

/**
 * @param {DisplayState} state
 * @param {Pairing} duel
 * @param {Send} send
 */
function tile(state, duel, send) {
  const shown = shownGame(state, duel);
  const game = shown?.game;
  const house = shown?.house;
  const words = duelStatusText(duel, shown);
  const { number } = duel;
  return h(
    "button",
    {
      id: `duel-${number}`,
      class: classes("tile", duel.points && "over"),
      onclick: () => send({ type: "enlarge", number }),
    },
    h(
      "span",
      { class: "tile-plan", "aria-hidden": "true" },
      game && house
        ? board({ house, moves: game.moves, winner: game.result?.winner, small: true })
        : thumbnail(duel.house_id, duel.opening ?? []),
    ),
    playerLines(duel, shown),
    words && h("strong", { class: "tile-news" }, words, markTag(duel)),
  );
}

/**
 * @param {DisplayState} state
 * @param {Pairing} duel
 * @param {Send} send
 */
function enlarged(state, duel, send) {
  const shown = shownGame(state, duel);
  const game = shown?.game;
  const house = shown?.house;
  return h(
    "div",
    { id: "enlarged", class: "enlarged", tabindex: -1 },
    game && house
      ? board({ house, moves: game.moves, winner: game.result?.winner, still: true })
      : thumbnail(duel.house_id, duel.opening ?? []),
    h(
      "div",
      { class: "stack" },
      button("display-all-boards", () => send({ type: "enlarge", number: 0 }), { style: "primary" }),
      h("div", { class: "large-sides" }, playerLines(duel, shown)),
      h(
        "div",
        { class: "commentary", role: "status" },
        game?.duel && h("p", { class: "soft" }, t("duel-game", game.duel)),
        game?.result && !markOf(duel)
          ? h("p", {}, endingText(game.result))
          : h("p", {}, duelStatusText(duel, shown) || (game?.turn && t("to-move", { role: game.turn }))),
        markTag(duel),
      ),
      game && linkButton("display-open-game", `/games/${game.id}`),
      state.organiser && duelButton(state.tournament, duel, { style: "" }),
    ),
  );
}

/** @param {DisplayState} state @param {Send} send */
export function boardsScene(state, send) {
  const { places, tournament } = state;
  const large = places.find(({ item }) => item.number === state.enlarged);
  if (large) return enlarged(state, large.item, send);
  if (!places.length && tournament.system === "arena" && !tournament.playing) {
    return h("p", { class: "nothing-on soft" }, t("display-no-duels"));
  }
  const cells = places.map(({ item, gone }) => h("li", { key: item.id }, !gone && tile(state, item, send)));
  return h("ul", fittedGridProps("tiles", cells.length, TILE_SHAPE), cells);
}
