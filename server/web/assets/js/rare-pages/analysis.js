// The analysis board for a study at `/studies/ID`, for a stored game at `/analysis?game=ID`, and for any moves
// in a house at `/analysis?house=ID&moves=1,4`.

import { openBoard } from "../analysis/page.js";
import { go } from "../core/address.js";
import { call, getHouse, getPosition, refusalCode } from "../core/api.js";
import { addressQuery, openingInAddress, pathId, wallsInAddress } from "../core/context.js";
import { notify } from "../core/notices.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { gameTitle } from "../game/view.js";
import { select } from "../parts/forms.js";
import { getHouseChoices, houseOptions } from "../parts/houses.js";

/** @typedef {import("../analysis/state.js").Source} Source */

/** @param {string} id @returns {Promise<Source>} */
async function fromStudy(id) {
  const study = await call("GET /studies/{id}", { path: { id } });
  const { title, positions } = study;
  // A study may ask its reader to find a move, so it does not give the answer away.
  const shown = { start: [], verdicts: false };
  return { name: `study ${id}`, title, house: await getHouse(study.house_id), positions, study, ...shown };
}

/** Undefined while the game is being played. @param {string} id @returns {Promise<Source | undefined>} */
async function fromGame(id) {
  const game = await call("GET /games/{id}", { path: { id } });
  if (!game.result) return undefined;
  return {
    name: `game ${id}`,
    title: gameTitle(game),
    house: await getHouse(game.house_id),
    positions: [],
    start: game.moves,
    verdicts: true,
    game,
    gameId: id,
    readReview: (query) => call("GET /games/{id}/review", { path: { id }, query }),
  };
}

/**
 * Moves that end the game are a game played at one device, and get a review.
 * @param {House} house
 * @param {number[]} moves
 * @returns {Promise<Partial<Source>>}
 */
async function asGame(house, moves) {
  const { result } = await getPosition(house, moves);
  if (!result) return {};
  const { record, game } = await call("POST /records/write", {
    body: { house_id: house.id, opening: openingInAddress(), positions: [{ moves }] },
  });
  return { game, record, readReview: (query) => call("POST /records/review", { query, body: record }) };
}

/** @param {string} id @param {number[]} moves @returns {Promise<Source>} */
async function fromHouse(id, moves) {
  const house = await getHouse(id);
  const [houses, played] = await Promise.all([getHouseChoices(house), asGame(house, moves)]);
  const moveHouse = (/** @type {string} */ id) => go(`/analysis?house=${id}`);
  return {
    name: `house ${id} ${moves}`,
    title: house.name,
    house,
    positions: [],
    start: moves,
    verdicts: true,
    about: () => !moves.length && select("house", houseOptions(houses), id, moveHouse),
    ...played,
  };
}

async function fromAddress() {
  const [gameId, houseId] = [addressQuery().get("game"), addressQuery().get("house") ?? "five-rooms"];
  if (pathId()) return fromStudy(pathId());
  if (gameId) return fromGame(gameId);
  return fromHouse(houseId, wallsInAddress("moves")).catch((error) => {
    if (refusalCode(error) !== "illegal_move") throw error;
    notify(error.message, " ", t("analysis-from-start"));
    return fromHouse(houseId, []);
  });
}

const source = await mustLoad(fromAddress);
if (source) openBoard(source);
else go(`/games/${encodeURIComponent(addressQuery().get("game") ?? "")}`, "replace");
