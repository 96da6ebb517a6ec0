// A round of a tournament on paper. A page has three duels, and each duel a board for each of its two games.

import { getHouse } from "../core/api.js";
import { pathId } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { choices } from "../parts/forms.js";
import { paperBoard, paperRules, roleLine } from "../parts/paper.js";
import { heading } from "../parts/sections.js";
import { moverOf, ROLES } from "../roles.js";
import { getTournament, tournamentPath } from "../tournament/api.js";
import { fittedName } from "../tournament/names.js";

const BOARD_SIZE = [400, 264];
const DUELS_PER_PAGE = 3;
/** With more walls than this, a sixth of a page leaves a pencil little room. */
const MOST_WALLS = 30;

const id = pathId();
const tournament = await mustLoad(() => getTournament(id, { limit: 1 }));
const pairings = tournament.pairings.filter(({ round }) => round === tournament.round);
const pairs = pairings.map(({ players }) => players).filter((players) => players.length > 1);
// A fresh house and a head start are dealt when the round starts.
const dealt = pairings[0] ?? tournament.pairings.at(-1);
const houseId = dealt?.house_id ?? (tournament.head_start ? null : tournament.house_id);
const opening = dealt?.opening ?? [];
const house = houseId ? await mustLoad(() => getHouse(houseId)) : null;
const store = simpleStore({ names: pairs.length ? "pairs" : "blank" });

/**
 * The first of a pair is the Gangster in the first game, and then they swap.
 * @param {House} house
 * @param {Player[]} pair It is empty for blank lines.
 */
function duel(house, pair) {
  const game = (/** @type {Player[]} */ players, /** @type {number} */ index) =>
    h(
      "figure",
      {},
      ROLES.map((role, side) => roleLine(role, players[side] && h("b", {}, fittedName(players[side])))),
      paperBoard(house, BOARD_SIZE, opening),
      h("p", { class: "signature" }, t("paper-winner", { game: index + 1 })),
    );
  return h("div", { class: "paper-duel" }, [pair, [...pair].reverse()].map(game));
}

/**
 * The last page is filled up with blank lines.
 * @param {House} house
 * @param {Player[][]} pairs
 */
function pages(house, pairs) {
  const title = [tournament.name, pairs.length > 0 && t("column-round", tournament), house.name];
  return Array.from({ length: Math.max(1, Math.ceil(pairs.length / DUELS_PER_PAGE)) }, (_, page) =>
    h(
      "section",
      { class: "paper-page" },
      h("h2", {}, title.filter(Boolean).join(" · ")),
      Array.from({ length: DUELS_PER_PAGE }, (_, row) =>
        duel(house, pairs[page * DUELS_PER_PAGE + row] ?? []),
      ),
      opening.length > 0 &&
        h("p", { class: "paper-start" }, t("paper-head-start", { role: moverOf(opening.length) })),
      paperRules(),
    ),
  );
}

/** @type {[string, string][]} */
const NAMES = ["pairs", "blank"].map((value) => [value, t(`paper-${value}`)]);

store.show(({ names }) => [
  h(
    "div",
    { class: "stack unprinted" },
    heading(
      t("print-boards"),
      linkButton("to-tournament", tournamentPath(id)),
      house && button("print", () => print(), { style: "primary" }),
    ),
    pairs.length > 0 && choices("paper-names", NAMES, names, (names) => store.send({ names })),
    h("p", {}, t(house ? `paper-${names}-note` : "paper-no-house")),
    house &&
      house.walls.length > MOST_WALLS &&
      h(
        "p",
        { class: "warning" },
        t("paper-large-house"),
        " ",
        linkButton("print-sheet", `/houses/${house.id}/sheet`),
      ),
  ),
  house && pages(house, names === "pairs" ? pairs : []),
]);
