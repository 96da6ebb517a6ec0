// Cards that have just been made. The server cannot show them again, so this tab keeps them until the teacher
// says that they are printed.

import { go } from "../core/address.js";
import { call } from "../core/api.js";
import { remembered } from "../core/storage.js";
import { t } from "../core/words.js";
import { confirm } from "../parts/dialog.js";
import { classPath } from "./rows.js";

/** @typedef {{classId: string, pupilId: string, digits: string, picture: string[]}} NewCard */

const newCards = remembered("cards", /** @type {NewCard[]} */ ([]), "tab");

/**
 * The unprinted cards of a class, in the order of its pupils, each with its pupil's present name.
 * @param {Schemas["Class"]} schoolClass
 */
export const unprintedCards = ({ pupils }) =>
  pupils.flatMap(({ player, name }) =>
    newCards
      .get()
      .filter((card) => card.pupilId === player.id && player.kind === "pupil")
      .map((card) => ({ ...card, name })),
  );

/** @param {string} classId */
export const forgetCards = (classId) =>
  newCards.set(newCards.get().filter((card) => card.classId !== classId));

/**
 * Keeps the cards that are in an answer, and goes to the page that prints them.
 * @param {Schemas["Class"]} answer
 */
export function showNewCards({ id, pupils }) {
  const cards = new Map(newCards.get().map((card) => [card.pupilId, card]));
  for (const { player, card, card_picture } of pupils) {
    if (card && card_picture) {
      cards.set(player.id, { classId: id, pupilId: player.id, digits: card, picture: card_picture });
    }
  }
  newCards.set([...cards.values()]);
  return go(classPath(id, "/cards"));
}

/**
 * Asks first. Without a `pupil`, it replaces everybody's card.
 * @param {string} id
 * @param {{player: Player, name: string}} [pupil]
 */
export async function replaceCards(id, pupil) {
  const question = pupil ? t("class-new-card-question", { name: pupil.name }) : t("class-new-cards-question");
  if (!(await confirm(question, t(pupil ? "class-new-card" : "class-new-cards")))) return;
  await showNewCards(
    await call("POST /classes/{id}/cards", { path: { id }, body: { player_id: pupil?.player.id } }),
  );
}
