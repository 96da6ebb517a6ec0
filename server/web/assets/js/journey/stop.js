// A stop of the journey, as any page shows it: its name, its picture and its stars.

import { context } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { icon } from "../parts/buttons.js";
import { face } from "../parts/faces.js";

/** @typedef {Schemas["Stop"]} Stop */

/** `houses.svg` has this many town houses, for the stops that are not games. */
const TOWN_HOUSES = 6;
const STAR = "M8 1.2l2.1 4.4 4.8.7-3.5 3.3.9 4.8L8 12.1l-4.3 2.3.9-4.8-3.5-3.3 4.8-.7z";
const BULB = "M8 1a4.8 4.8 0 0 0-2.7 8.8V11.5h5.4V9.8A4.8 4.8 0 0 0 8 1zM5.8 12.5h4.4v1L9 15H7l-1.2-1.5z";
const JIGSAW = "M2 5h3.4a2 2 0 1 1 2.2 0H11v3.4a2 2 0 1 1 0 2.2V14H2v-3.4a1.7 1.7 0 1 0 0-2.2z";

/** @param {Stop} stop */
export const stopPath = ({ id }) => `/learn/${id}`;

/** @param {Stop} stop */
export const stopName = ({ id, game }) => (game ? t("stop-game", game) : t(`stop-name-${id}`));

/**
 * Three stars, of which `stars` are filled.
 * @param {number} stars
 * @param {string} [style] "earned" has them pop up one by one.
 */
export const starRow = (stars, style) =>
  h(
    "span",
    { class: classes("stars", style), role: "img", "aria-label": t("journey-stars", { stars, most: 3 }) },
    [1, 2, 3].map((place) => h("span", { class: classes(place <= stars && "filled") }, icon(STAR))),
  );

/**
 * A player's stars at all stops.
 * @param {Schemas["JourneyProgress"]} progress
 */
export const starTotal = ({ stars, most_stars: most }) =>
  h(
    "span",
    { class: "stars total", role: "img", "aria-label": t("journey-stars", { stars, most }) },
    h("span", { class: "filled" }, icon(STAR)),
    h("b", {}, stars),
    h("small", {}, `/ ${most}`),
  );

/**
 * The stop's house, whose lights are on once it is finished. A badge says what waits there.
 * @param {Stop} stop
 */
export function stopPicture({ number, kind, house_id, game, stars }) {
  // The steps of 5 keep equal houses from standing above each other in rows of three or six.
  const townHouse = (5 * number + Math.floor((number - 1) / TOWN_HOUSES)) % TOWN_HOUSES;
  const src = `${context.assets}/houses.svg#${game ? house_id : `town-${townHouse}`}${stars ? "-lit" : ""}`;
  return h(
    "span",
    { class: classes("stop-picture", kind, game?.role), "aria-hidden": "true" },
    h("img", { src, alt: "", width: 120, height: 110 }),
    h("span", { class: "badge" }, game ? face(game.level) : icon(kind === "idea" ? BULB : JIGSAW)),
  );
}
