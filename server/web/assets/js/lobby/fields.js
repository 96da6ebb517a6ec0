// The fields that choose a house and a clock, for a game or a tournament.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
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
 * @param {string[][]} [firstOptions] Each a value and its label.
 */
export function houseField(
  houses,
  { house, rated },
  change,
  freshNote = "fresh-house-note",
  firstOptions = [],
) {
  const places = [
    ...firstOptions,
    ...houseOptions(houses),
    ...SIZES.map((size) => [size, t(`size-${size}`)]),
  ];
  const picture = !rated && houses.has(house) ? thumbnail(house) : h("p", { class: "soft" }, t(freshNote));
  return h(
    "div",
    { class: "house-choice" },
    select("house", places, rated ? "medium" : house, (house) => change({ house }), rated),
    h("div", { class: "preview" }, picture),
  );
}

/** @typedef {(changes: Partial<TypedClock>) => void} ClockChange */

/**
 * The usual clocks, and no clock.
 * @param {TypedClock} setup
 * @param {ClockChange} change
 */
export function clockChoices(setup, change) {
  /** @type {[string, ...View[]][]} */
  const usual = CLOCKS.map(({ initial_s, increment_s }, index) => [
    String(index),
    h("b", {}, t("clock-choice", { minutes: initial_s / 60 })),
    " ",
    h("small", {}, t("clock-bonus", { seconds: increment_s })),
  ]);
  return h(
    "div",
    { class: "tiles clocks" },
    choices("clock", [...usual, ["", h("b", {}, t("clock-none"))]], clockChoice(setup), (index) =>
      change(typedClock(index ? CLOCKS[Number(index)] : undefined)),
    ),
  );
}

/**
 * The two fields for any other clock.
 * @param {TypedClock} setup
 * @param {ClockChange} change
 */
export function ownClockFields(setup, change) {
  /** @param {"minutes" | "increment"} name @param {import("../core/view.js").Props} limits */
  const number = (name, limits) =>
    field(
      `clock-${name}`,
      h("input", {
        type: "number",
        ...limits,
        ".value": setup[name],
        oninput: ({ target }) => change({ [name]: target.value }),
        // The browser can point at a wrong value only if it is on show.
        oninvalid: ({ target }) => target.closest("details")?.setAttribute("open", ""),
      }),
    );
  return h(
    "div",
    { class: "pair bottom" },
    number("minutes", {
      min: 0.25,
      max: 180,
      step: "any",
      inputmode: "decimal",
      required: !!setup.increment,
    }),
    number("increment", { min: 0, max: 180, inputmode: "numeric" }),
  );
}

/** @param {TypedClock} setup @param {ClockChange} change */
export const clockFields = (setup, change) =>
  h("div", { class: "stack tight" }, clockChoices(setup, change), ownClockFields(setup, change));
