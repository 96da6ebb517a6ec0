// The fields of the dialog that starts a game. The few that everybody needs come first, and the rest are
// under "More".

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { context, isPupil } from "../core/context.js";
import { h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { face } from "../parts/faces.js";
import { choices, toggle } from "../parts/forms.js";
import { moverOf, ROLES } from "../roles.js";
import { ANY_HOUSE, isSearch, needsHeadStart } from "./choices.js";
import { clockChoice, clockOf, DAYS, typedClock } from "./clocks.js";
import { clockChoices, houseField, ownClockFields } from "./fields.js";

/** @typedef {import("./choices.js").Setup} Setup */
/**
 * What the fields need to know apart from their values.
 * @typedef {object} Occasion
 * @property {Map<string, House>} houses
 * @property {{house: House, moves: number[]} | undefined} position Set if the game is to go on from there.
 * @property {boolean} mayBeRated
 * @property {boolean} isWaiting Whether the reader waits for a person, and so can have no other timed game.
 * @property {View} name The field for a visitor's name, or the note of who is playing.
 * @property {(changes: Partial<Setup>) => void} change
 */

/**
 * A house that its author has not published would be revealed by a game that anybody can watch.
 * @param {House | undefined} house
 */
export const isUnlisted = (house) => !!house?.author && !house.published;

/** @param {string} key @param {string} [style] */
const aside = (key, style = "soft") => h("p", { class: `aside ${style}` }, t(key));

/**
 * Radio buttons whose labels are the messages `KEY-VALUE`.
 * @template {string} Value
 * @param {string} key
 * @param {Value[]} values
 * @param {string} chosen
 * @param {(value: Value) => unknown} onChange
 */
const wordChoices = (key, values, chosen, onChange) =>
  choices(
    key,
    values.map((value) => [value, t(`${key}-${value}`, { pupil: String(isPupil()) })]),
    chosen,
    onChange,
  );

/** @param {Setup} setup @param {Occasion} occasion */
function levelChoices({ level }, { change }) {
  /** @type {[string, ...View[]][]} */
  const options = [1, 2, 3, 4, 5, 6].map((each) => [String(each), face(each), t(`level-${each}`)]);
  return h(
    "div",
    { class: "tiles levels" },
    choices("level", options, level, (level) => change({ level })),
  );
}

/** @param {Setup} setup @param {Occasion} occasion */
function sideAndHouse(setup, { houses, position, change }) {
  /** @type {[string, ...View[]][]} */
  const roles = ROLES.map((role) => [role, emblem(role), t(`role-${role}`)]);
  const place = { house: setup.house, rated: setup.rating === "yes" };
  const anyHouse = setup.opponent === "anybody" ? [[ANY_HOUSE, t("any-house")]] : [];
  const freshNote = isSearch(setup) ? "pairing-note" : "fresh-house-note";
  const revealsHouse =
    !place.rated &&
    isUnlisted(houses.get(setup.house)) &&
    [setup.audience, setup.opponent].includes("anybody");
  return [
    choices("your-role", [...roles, ["random", t("role-random")]], setup.role, (role) => change({ role })),
    position ? positionField(position) : houseField(houses, place, change, freshNote, anyHouse),
    revealsHouse && aside("audience-reveals", "refusal"),
  ];
}

/** @param {{house: House, moves: number[]}} position */
const positionField = ({ house, moves }) =>
  h(
    "div",
    { class: "house-choice" },
    h("p", {}, t("opening-chosen", { house: house.name, count: moves.length, role: moverOf(moves.length) })),
    h("div", { class: "preview" }, board({ house, moves, small: true })),
  );

/**
 * The days for each move. They are shown even while a clock is chosen, and choosing one takes the clock away.
 * @param {Setup} setup
 * @param {Occasion} occasion
 */
const dayChoices = (setup, { change }) =>
  choices(
    "days-per-move",
    DAYS.map((days) => [String(days), t("count-days", { count: days })]),
    clockOf(setup) ? "" : setup.days,
    (days) => change({ ...typedClock(undefined), days }),
  );

/** @param {Setup} setup @param {Occasion} occasion */
function headStartField(setup, { change }) {
  const { headStart } = setup;
  return h(
    "div",
    { class: "stack tight" },
    toggle(isSearch(setup) ? "pair-head-start" : "head-start-choice", headStart, (headStart) =>
      change({ headStart }),
    ),
    needsHeadStart(setup) && (headStart ? aside("head-start-note") : aside("head-start-advice", "advice")),
  );
}

/** @param {Setup} setup @param {Occasion} occasion */
function ratingChoices(setup, { change }) {
  const canBeLeftOpen = isSearch({ ...setup, rating: "maybe" });
  const chosen = setup.rating === "maybe" && !canBeLeftOpen ? "no" : setup.rating;
  const values = canBeLeftOpen ? ["maybe", "yes", "no"] : ["yes", "no"];
  return wordChoices("rating-wish", values, chosen, (rating) => change({ rating }));
}

/** @param {Setup} setup @param {Occasion} occasion */
const audienceField = ({ audience }, { change }) =>
  h(
    "div",
    { class: "stack tight" },
    wordChoices("audience", ["anybody", "link"], audience, (audience) => change({ audience })),
    aside(`audience-${audience}-note`),
  );

/**
 * The fields under "More". Its line names those of them that change the game, so that none comes as a surprise.
 * @param {Setup} setup
 * @param {View[]} fields
 */
function more(setup, ...fields) {
  const clock = clockOf(setup);
  const isComputer = setup.opponent === "computer";
  const isClockHidden = clock ? isComputer || clockChoice(setup) === "custom" : !isComputer;
  const summary = [
    isClockHidden && clockText(clock, Number(setup.days)),
    setup.headStart && t("head-start"),
    setup.rating === "yes" ? t("rated-duel") : setup.duel && !isSearch(setup) && t("duel"),
    setup.rating === "maybe" && isSearch(setup) && t("rating-wish-maybe"),
  ];
  return h(
    "details",
    { class: "more-choices" },
    h(
      "summary",
      {},
      t("setup-more"),
      " ",
      h("small", { class: "soft" }, summary.filter(Boolean).join(" · ")),
    ),
    h("div", { class: "stack" }, fields),
  );
}

/** @param {Setup} setup @param {Occasion} occasion */
const duelField = ({ duel, rating }, { change }) =>
  toggle("duel-choice", duel || rating === "yes", (duel) =>
    change(rating === "yes" ? { duel, rating: "no" } : { duel }),
  );

/** @param {Setup} setup @param {Occasion} occasion */
export function computerFields(setup, occasion) {
  const { position, isWaiting, name, change } = occasion;
  return [
    levelChoices(setup, occasion),
    sideAndHouse(setup, occasion),
    more(
      setup,
      !position && headStartField(setup, occasion),
      duelField(setup, occasion),
      isWaiting ? aside("wait-no-clock") : [clockChoices(setup, change), ownClockFields(setup, change)],
      audienceField(setup, occasion),
      !context.me && name,
    ),
    // On a shared device, the next person must see whose game it would be.
    context.me && name,
  ];
}

/** @param {Setup} setup @param {Occasion} occasion */
export function personFields(setup, occasion) {
  const { position, mayBeRated, name, change } = occasion;
  // A pupil has no public lobbies, so can ask for no more than quick pairing gives.
  const hasAllChoices = !isPupil() || setup.opponent !== "anybody";
  const hasChoiceOfOpponent = setup.opponent !== "challenge" && !(isPupil() && position);
  /** @type {Setup["opponent"][]} */
  const opponents = ["anybody", "friend"];
  return [
    hasChoiceOfOpponent &&
      wordChoices("with-whom", opponents, setup.opponent, (opponent) => change({ opponent })),
    clockChoices(setup, change),
    hasAllChoices && sideAndHouse(setup, occasion),
    more(
      setup,
      !position && headStartField(setup, occasion),
      !isSearch(setup) && duelField(setup, occasion),
      mayBeRated && ratingChoices(setup, occasion),
      ownClockFields(setup, change),
      hasAllChoices && [dayChoices(setup, occasion), audienceField(setup, occasion)],
    ),
    name,
  ];
}
