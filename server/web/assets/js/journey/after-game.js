// What a game's page shows once the game of a stop is over. It needs the words and the style sheet `journey`.

import { errorText, load, requestRedraw } from "../core/actions.js";
import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { button } from "../parts/buttons.js";
import { computerLevel } from "../roles.js";
import { nextStopButton, playStop } from "./onward.js";
import { starRow } from "./stop.js";

/**
 * What each game has earned the reader, by its id. Null while the server is being asked.
 * @type {Map<string, Schemas["StopResult"] | null>}
 */
const results = new Map();

/**
 * The parts of the callout for a game that the reader has finished at a stop, or undefined for any other
 * game. The first call asks the server. Until that answers, every part is missing, so that no other button
 * shows in their place for a moment.
 * @param {Game} game
 * @param {Role} [me]
 * @returns {{stars?: View, onward?: View, leave?: View} | undefined}
 */
export function afterStopGame(game, me) {
  if (!me || !game.result || !game.opening.length || !computerLevel(game)) return undefined;
  const work = `stop result ${game.id}`;
  if (!results.has(game.id)) {
    results.set(game.id, null);
    const read = () => call("GET /me/journey/games/{id}", { path: { id: game.id } });
    load(work, read, (result) => {
      results.set(game.id, result);
      requestRedraw();
    });
  }
  const result = results.get(game.id);
  if (!result) return errorText(work) ? undefined : {};
  const { stop, stars, next } = result;
  const terms = stop?.game;
  if (!terms) return undefined;
  const again = () => playStop(stop.house_id, terms);
  return {
    stars: starRow(stars, "earned"),
    onward: stars ? nextStopButton(next) : button("try-again", again, { style: "primary", sudden: true }),
    leave: button("journey-street", () => go("/learn"), { sudden: true }),
  };
}
