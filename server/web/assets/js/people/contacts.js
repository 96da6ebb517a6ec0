// Other players in lists, and the ways to reach them.

import { dropWork } from "../core/actions.js";
import { call } from "../core/api.js";
import { context, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { pageLink } from "../core/link.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { setUpGame } from "../lobby/setup.js";
import { button, icon } from "../parts/buttons.js";
import { nameTag } from "../parts/players.js";

/**
 * A contact with its player's id, by which a list keeps its place.
 * @typedef {Contact & {id: string}} ListedContact
 */
/** @typedef {(id: string, followed: boolean) => unknown} OnFollow */

const STAR = "m8 .6 2.3 4.9 5.3.7-3.9 3.7 1 5.3L8 12.6l-4.7 2.6 1-5.3L.4 6.2l5.3-.7z";
const HOLLOW = "M8 3.9 6.7 6.8l-3.1.4 2.3 2.2-.6 3.1L8 11l2.7 1.5-.6-3.1 2.3-2.2-3.1-.4z";
const EYE =
  "M8 2.5c3.6 0 6.6 2.2 8 5.5-1.4 3.3-4.4 5.5-8 5.5S1.4 11.3 0 8c1.4-3.3 4.4-5.5 8-5.5zM8 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM8 6a2 2 0 1 1 0 4 2 2 0 0 1 0-4z";

/** @param {Page<Contact>} page @returns {ListedContact[]} */
export const listedContacts = ({ items }) => items.map((contact) => ({ ...contact, id: contact.player.id }));

/**
 * Whether this is somebody whom the reader could follow or challenge.
 * @param {Player} player
 */
export const isReachable = ({ id, kind }) =>
  id !== context.me?.id && kind !== "computer" && kind !== "deleted";

/** @param {Contact} contact */
export function presenceText({ online, playing }) {
  let status = online ? "online" : "offline";
  if (playing) status = "playing";
  return h("span", { class: `presence is-${status}` }, t(`presence-${status}`));
}

/** @param {Contact} contact @param {import("../parts/buttons.js").ButtonOptions} options */
export const challengeButton = ({ player, challengeable }, options = {}) =>
  button("challenge", () => setUpGame(pageLink(), player), {
    name: `challenge ${player.id}`,
    label: t(challengeable ? "challenge-player" : "challenges-closed", { name: playerName(player) }),
    ...options,
    off: options.off || !challengeable,
  });

/**
 * The button that follows or unfollows a player. A visitor who presses it becomes a guest.
 * @param {Contact} contact
 * @param {OnFollow} onFollow
 * @param {boolean} [hasText] Whether there is room for more than a star.
 */
export function followButton({ player, followed }, onFollow, hasText) {
  const press = async () => {
    await ensurePlayer();
    await call(followed ? "DELETE /me/following/{id}" : "PUT /me/following/{id}", {
      path: { id: player.id },
    });
    // A load of the contacts that is under way may have been answered before this change.
    dropWork("contacts");
    onFollow(player.id, !followed);
  };
  const star = icon(followed ? STAR : STAR + HOLLOW);
  const key = followed ? "unfollow" : "follow";
  return button(key, press, {
    name: `follow ${player.id}`,
    style: hasText ? "follow" : "square",
    words: [star, hasText && t(key)],
    label: hasText ? undefined : t(`${key}-player`, { name: playerName(player) }),
  });
}

/** @param {Contact} contact */
function watchLink({ player, game_id }) {
  const label = t("watch-player", { name: playerName(player) });
  const props = { class: "button square", href: url(`/games/${game_id}`), "aria-label": label, title: label };
  return game_id && h("a", props, icon(EYE));
}

/**
 * Every row is as high as the next, and each button has its own place in it.
 * @param {import("../parts/steady.js").SteadyRow<ListedContact>} place
 * @param {{onFollow?: OnFollow, still?: boolean}} options
 *   A `still` row is never refreshed, so it leaves out where the player is.
 */
export function contactRow({ item: contact, gone }, { onFollow, still } = {}) {
  const now = gone ? { ...contact, online: false, playing: false, game_id: null } : contact;
  return h(
    "div",
    { key: contact.id, class: "contact" },
    h(
      "a",
      { class: "who", href: url(`/players/${contact.id}`) },
      nameTag(contact.player),
      !still && isReachable(contact.player) && h("small", { class: "soft" }, presenceText(now)),
    ),
    !still && watchLink(now),
    isReachable(contact.player) && [
      onFollow && followButton(contact, onFollow),
      challengeButton(contact, { sudden: true }),
    ],
  );
}
