// The fields that choose a house and a clock, for a game or a tournament.

import { h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { choices, field, select } from "../parts/forms.js";
import { houseOptions, thumbnail } from "../parts/houses.js";
import { CLOCKS, clockChoice, typedClock } from "./clocks.js";

/** @typedef {import("./clocks.js").TypedClock} TypedClock */

export const SIZES = ["small", "medium", "large"];

/**
 * The field of a request that names the house.
 * @param {string} house An id, or the size of a fresh one.
 */
export const houseTerm = (house) => ({ [SIZES.includes(house) ? "fresh_house" : "house_id"]: house });

/**
 * The menu of houses and of sizes for a fresh house, with a picture of the chosen one.
 * @param {Map<string, House>} houses
 * @param {{house: string, rated: boolean}} setup A rated game is always in a fresh house.
 * @param {(changes: {house: string}) => void} change
 * @param {string} [freshNote] The message that stands in for a fresh house's picture.
 */
export function houseField(houses, { house, rated }, change, freshNote = "fresh-house-note") {
  const places = [...houseOptions(houses), ...SIZES.map((size) => [size, t(`size-${size}`)])];
  const picture = !rated && houses.has(house) ? thumbnail(house) : h("p", { class: "soft" }, t(freshNote));
  return h(
    "div",
    { class: "house-choice" },
    select("house", places, rated ? "medium" : house, (house) => change({ house }), rated),
    h("div", { class: "preview" }, picture),
  );
}

/** @param {TypedClock} setup @param {(changes: Partial<TypedClock>) => void} change */
export function clockFields(setup, change) {
  /** @type {[string, string][]} */
  const usual = [null, ...CLOCKS].map((clock, index) => [clock ? String(index - 1) : "", clockText(clock)]);
  /** @param {"minutes" | "increment"} name @param {import("../core/view.js").Props} limits */
  const number = (name, limits) =>
    field(
      `clock-${name}`,
      h("input", {
        type: "number",
        ...limits,
        ".value": setup[name],
        oninput: ({ target }) => change({ [name]: target.value }),
      }),
    );
  return h(
    "div",
    { class: "stack tight" },
    choices("clock", usual, clockChoice(setup), (index) =>
      change(typedClock(index ? CLOCKS[Number(index)] : undefined)),
    ),
    h(
      "div",
      { class: "pair" },
      number("minutes", {
        min: 0.25,
        max: 180,
        step: "any",
        inputmode: "decimal",
        required: !!setup.increment,
      }),
      number("increment", { min: 0, max: 180, inputmode: "numeric" }),
    ),
  );
}
