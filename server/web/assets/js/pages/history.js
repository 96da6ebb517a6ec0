// Every game, filtered. The filters are in the address, and without any it shows the reader's own.

import { load } from "../core/actions.js";
import { pushAddress, restoreScroll } from "../core/address.js";
import { call, getHouse } from "../core/api.js";
import { addressQuery, context } from "../core/context.js";
import "../frame.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { houseName, playerName, t } from "../core/words.js";
import { linkButton, loadStatus } from "../parts/buttons.js";
import { field, select } from "../parts/forms.js";
import { gameRow } from "../parts/games.js";
import { getHouseChoices } from "../parts/houses.js";
import { getList, pagedList } from "../parts/paging.js";
import { heading } from "../parts/sections.js";
import { ROLES } from "../roles.js";

/** @typedef {Record<string, string>} Filters */
/**
 * What the menus offer. Each option is a value and its label.
 * @typedef {{players: string[][], opponents: string[][], houses: string[][]}} FilterOptions
 */
/**
 * @typedef {object} History
 * @property {Filters} filters
 * @property {FilterOptions} offered
 * @property {import("../parts/paging.js").List<Game> | null} games
 */

const FILTERS = ["player", "opponent", "role", "house", "status", "result", "from", "to"];
const REASONS = [
  "caught",
  "escaped",
  "trapped",
  "cornered",
  "resigned",
  "timeout",
  "abandoned",
  "ruling",
  "aborted",
];

/** @returns {Filters} */
function filtersInAddress() {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, addressQuery().get(name) ?? ""]));
  return location.search ? filters : { ...filters, player: context.me?.id ?? "" };
}

/**
 * The filters, and how far this device's clock is from UTC on their days. The address has those offsets too,
 * so that the server can put the right games into the page.
 * @param {Filters} filters
 * @returns {Filters}
 */
function withOffsets(filters) {
  const offsetAt = (/** @type {string} */ time) => -new Date(time).getTimezoneOffset();
  const [start, end] = [offsetAt(`${filters.from}T00:00`), offsetAt(`${filters.to}T23:59`)];
  const first = (filters.from ? start : end) || 0;
  const hasChanged = !Number.isNaN(end) && end !== first;
  return {
    ...filters,
    utc_offset: first ? String(first) : "",
    end_utc_offset: hasChanged ? String(end) : "",
  };
}

/**
 * The players and houses to choose from, which include those that are chosen.
 * @param {Filters} filters
 * @returns {Promise<FilterOptions>}
 */
async function getFilterOptions({ player, opponent, house }) {
  const ofPlayer = { path: { id: player } };
  const [chosenPlayer, chosenOpponent, opponents, playedHouses, listedHouses] = await Promise.all([
    player ? call("GET /players/{id}", ofPlayer) : null,
    opponent ? call("GET /players/{id}", { path: { id: opponent } }) : null,
    player ? call("GET /players/{id}/opponents", ofPlayer) : null,
    player ? call("GET /players/{id}/houses", ofPlayer) : null,
    getHouseChoices(house ? await getHouse(house) : undefined),
  ]);
  /** @type {Map<string, string>} */
  const houseNames = new Map();
  for (const { id, name } of playedHouses?.items ?? []) {
    houseNames.set(id, houseName({ house_id: id, house_name: name }) ?? "");
  }
  for (const { id, name } of listedHouses.values()) houseNames.set(id, name);
  return {
    players: player === context.me?.id ? [] : playerOptions([chosenPlayer]),
    opponents: playerOptions([...(opponents?.items ?? []), chosenOpponent]),
    houses: [...houseNames],
  };
}

/**
 * The id and the name of each player, once.
 * @param {(Player | null)[]} players
 */
function playerOptions(players) {
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const player of players) {
    if (player) names.set(player.id, playerName(player));
  }
  return [...names];
}

const store = simpleStore(
  /** @type {History} */ ({
    filters: filtersInAddress(),
    offered: { players: [], opponents: [], houses: [] },
    games: null,
  }),
);

function showAddress() {
  const filters = filtersInAddress();
  const before = store.state;
  store.send({ filters, games: null });
  if (filters.player !== before.filters.player || !before.offered.houses.length) {
    load(
      "offered",
      () => getFilterOptions(filters),
      (offered) => store.send({ offered }),
    );
  }
  load(
    "games",
    () => getList("games", "GET /games", withOffsets(filters)),
    (games) => {
      store.send({ games });
      restoreScroll();
    },
  );
}

/** @param {Filters} change */
function changeFilters(change) {
  const filters = { ...store.state.filters, ...change };
  if ("player" in change) filters.opponent = "";
  if (!filters.player) {
    Object.assign(filters, { role: "", result: filters.result.replace(/^(won|lost)$/, "") });
  }
  const given = Object.entries(withOffsets(filters)).filter(([name, value]) => value || name === "player");
  pushAddress(`/games?${new URLSearchParams(given)}`);
  showAddress();
}

/**
 * @param {string} name
 * @param {string} day
 */
function dayField(name, day) {
  // A year that is being typed passes through 0002 and 0020, which `min` makes invalid.
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.validity.valid && changeFilters({ [name]: target.value });
  // A drawing must not undo what is being typed, so only a change of the filter sets the field.
  const drawn = (/** @type {HTMLInputElement} */ input) => {
    if (input.dataset.day !== day && input.value !== day) input.value = day;
    input.dataset.day = day;
  };
  return field(
    `filter-${name}`,
    h("input", { type: "date", min: "2000-01-01", max: "9999-12-31", onchange, drawn }),
  );
}

store.show(({ filters, offered, games }) => {
  /**
   * @param {string} name
   * @param {string[][]} options
   * @param {boolean} [off]
   */
  const menu = (name, options, off) => {
    const any = ["", t(name === "player" || name === "opponent" ? "filter-anybody" : "filter-any")];
    return select(
      `filter-${name}`,
      [any, ...options],
      filters[name],
      (value) => changeFilters({ [name]: value }),
      off,
    );
  };
  return [
    heading(t("page-history"), linkButton("page-record", "/records")),
    h(
      "div",
      { class: "filters" },
      menu("player", [...(context.me ? [[context.me.id, t("filter-me")]] : []), ...offered.players]),
      menu("opponent", offered.opponents, !filters.player),
      menu(
        "role",
        ROLES.map((role) => [role, t(`role-${role}`)]),
        !filters.player,
      ),
      menu("house", offered.houses),
      menu("status", [
        ["live", t("game-live")],
        ["finished", t("filter-finished")],
      ]),
      menu("result", [
        ...(filters.player ? ["won", "lost"].map((result) => [result, t(`filter-${result}`)]) : []),
        ...ROLES.map((role) => [role, t("winner", { role })]),
        ...REASONS.map((reason) => [reason, t(`reason-${reason}`)]),
      ]),
    ),
    h("div", { class: "filters days" }, dayField("from", filters.from), dayField("to", filters.to)),
    games
      ? pagedList(games, (games) => store.send({ games }), {
          item: gameRow,
          style: "rows",
          empty: "no-games",
        })
      : loadStatus("games", "loading"),
  ];
});
addEventListener("popstate", showAddress);
showAddress();
