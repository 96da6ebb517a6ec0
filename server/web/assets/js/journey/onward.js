// Going on from a stop: into its game, or to the next stop.

import { go } from "../core/address.js";
import { pageLink } from "../core/link.js";
import { askToPlay } from "../lobby/lobbies.js";
import { button } from "../parts/buttons.js";
import { stopPath } from "./stop.js";

/**
 * Starts a stop's game, and goes to its page.
 * @param {string} house_id
 * @param {Schemas["StopGame"]} game
 */
export async function playStop(house_id, game) {
  const answer = await askToPlay(pageLink(), {
    type: "play_computer",
    house_id,
    ...game,
    clock: null,
    private: true,
  });
  if (answer.type === "snapshot") await go(`/games/${answer.game.id}`);
}

/**
 * The button after a finished stop. It leads to the street if no stop is left.
 * @param {Schemas["Stop"] | null} next
 */
export const nextStopButton = (next) =>
  button(next ? "journey-next" : "journey-street", () => go(next ? stopPath(next) : "/learn"), {
    style: "primary onward",
    sudden: true,
  });
