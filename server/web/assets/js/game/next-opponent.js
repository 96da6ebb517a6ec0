// What is offered after a win against the computer: the next level, or after the last one the next house.

import { builtinHouses } from "../core/api.js";
import { t } from "../core/words.js";
import { playComputerAtOnce } from "../lobby/setup.js";
import { button } from "../parts/buttons.js";
import { computerLevel } from "../roles.js";

const TOP_LEVEL = 6;

/**
 * The built-in house that is next in size. After the largest, and after any other house, it is a fresh one.
 * @param {string} id
 */
async function houseAfter(id) {
  const ids = (await builtinHouses()).map((house) => house.id);
  return (ids.includes(id) && ids[ids.indexOf(id) + 1]) || "medium";
}

/**
 * The button, if the reader has beaten the computer and no other game has followed.
 * @param {Game} game
 * @param {Role} [me]
 */
export function nextOpponentButton(game, me) {
  const level = computerLevel(game);
  const hasWon = me && game.result?.winner === me && (!game.duel || game.duel.score[me] === 2);
  if (!level || !hasWon || game.next_game_id) return false;
  const isTop = level === TOP_LEVEL;
  const play = async () => {
    const house = isTop ? await houseAfter(game.house_id) : game.house_id;
    await playComputerAtOnce({ level: String(isTop ? level : level + 1), house, role: me }, game);
  };
  const words = isTop ? t("next-house") : t("next-opponent", { name: t(`level-${level + 1}`) });
  return button("next-opponent", play, { style: "primary", words, sudden: true });
}
