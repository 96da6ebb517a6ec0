// The dialog that sets up a game against a friend, anybody, the computer, or one chosen player.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { dropWork, isPending } from "../core/actions.js";
import { go } from "../core/address.js";
import { Refusal } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { choices, form, nameField, select, toggle } from "../parts/forms.js";
import { closedHouseText, getHouseChoices } from "../parts/houses.js";
import { moverOf, ROLES } from "../roles.js";
import { CLOCKS, clockChoice, clockOf, DAYS, typedClock } from "./clocks.js";
import { clockFields, houseField, houseTerm, SIZES } from "./fields.js";
import { askToPlay } from "./lobbies.js";

/** @typedef {"friend" | "open" | "computer"} Opponent */
/**
 * The dialog's fields. `audience` is "" until the reader has chosen one.
 * @typedef {import("./clocks.js").TypedClock & {
 *   house: string, role: string, level: string, days: string,
 *   duel: boolean, rated: boolean, headStart: boolean, audience: string
 * }} Setup
 */
/** @typedef {(changes: Partial<Setup>) => void} Change */

/** From this level up, a Gangster who has no head start seldom wins. */
const STRONG_LEVEL = 4;
const LEVEL_OPTIONS = [1, 2, 3, 4, 5, 6].map((level) => [String(level), `${level} · ${t(`level-${level}`)}`]);
/** @type {[string, ...View[]][]} */
const ROLE_OPTIONS = [["random", t("role-random")]];
for (const role of ROLES) ROLE_OPTIONS.push([role, emblem(role), t(`role-${role}`)]);
/** @type {[string, string][]} */
const AUDIENCE_OPTIONS = ["anybody", "link"].map((audience) => [audience, t(`audience-${audience}`)]);

const storedSetup = remembered(
  "setup",
  /** @type {Record<string, string>} */ ({ house: "cottage", role: "random", clock: "", level: "2" }),
);

/**
 * The fields as the reader last sent them, but with the house `first` if there is one.
 * @param {Map<string, House>} houses
 * @param {House} [first]
 * @returns {Setup}
 */
function lastSetup(houses, first) {
  const { house, role, level, clock, minutes, increment, days = "14", start } = storedSetup.get();
  const typed =
    clock === "custom" ? { minutes, increment } : typedClock(clock ? CLOCKS[Number(clock)] : undefined);
  const known = houses.has(house) || SIZES.includes(house) ? house : "cottage";
  return {
    ...typed,
    house: first?.id ?? known,
    role,
    level,
    days,
    duel: false,
    rated: false,
    headStart: start === "dealt",
    audience: "",
  };
}

/**
 * Stores the fields for `lastSetup`.
 * @param {Setup} setup
 */
function rememberSetup(setup) {
  const { house, role, level, minutes, increment, days, headStart } = setup;
  const start = headStart ? "dealt" : "";
  storedSetup.set({ house, role, level, minutes, increment, days, clock: clockChoice(setup), start });
}

/**
 * The days for each move. They are shown even while a clock is chosen, and choosing one takes the clock away.
 * @param {Setup} setup
 * @param {Change} change
 */
const dayChoices = (setup, change) =>
  choices(
    "days-per-move",
    DAYS.map((days) => [String(days), t("count-days", { count: days })]),
    clockOf(setup) ? "" : setup.days,
    (days) => change({ ...typedClock(undefined), days }),
  );

/**
 * @param {Setup} setup
 * @param {Change} change
 * @param {boolean} isComputer
 */
function headStartField({ headStart, level, role }, change, isComputer) {
  const isAdvised = isComputer && !headStart && Number(level) >= STRONG_LEVEL && role !== "sheriff";
  return [
    toggle("head-start-choice", headStart, (headStart) => change({ headStart })),
    isComputer &&
      h(
        "p",
        { class: `aside ${isAdvised ? "advice" : "soft"}` },
        t(isAdvised ? "head-start-advice" : "head-start-note"),
      ),
  ];
}

/**
 * Shown in place of the menu of houses, when the game is to begin from a given position.
 * @param {House} house
 * @param {number[]} moves
 */
const openingField = (house, moves) =>
  h(
    "div",
    { class: "house-choice" },
    h("p", {}, t("opening-chosen", { house: house.name, count: moves.length, role: moverOf(moves.length) })),
    h("div", { class: "preview" }, board({ house, moves, small: true })),
  );

/**
 * Opens the dialog, and goes to the lobby or game that the reader makes with it.
 * @param {Link} link
 * @param {Opponent | Player} against The kind of opponent, or a player to challenge.
 * @param {House} [first] The house that is chosen to begin with.
 * @param {number[]} opening Legal moves in `first`, to play on from.
 */
export async function setUpGame(link, against, first, opening = []) {
  const opponent = typeof against === "string" ? against : "challenge";
  const rival = typeof against === "string" ? undefined : against;
  if (first && closedHouseText(first)) return notify(closedHouseText(first));
  const houses = await getHouseChoices(first);
  const store = simpleStore(lastSetup(houses, first));
  if (opening.length) store.send({ role: moverOf(opening.length) });
  const key = `setup-${opponent}-go`;
  const name = nameField();
  const change = store.send;
  const houseOf = (/** @type {Setup} */ setup) => (setup.rated ? undefined : houses.get(setup.house));
  // A house that its author has not published would be revealed by a game that anybody can watch.
  const isUnlisted = (/** @type {Setup} */ setup) => !!houseOf(setup)?.author && !houseOf(setup)?.published;
  const audienceOf = (/** @type {Setup} */ setup) =>
    setup.audience || (opponent === "friend" || isUnlisted(setup) ? "link" : "anybody");

  const send = async (/** @type {{name?: string}} */ values) => {
    const setup = store.state;
    const { house, role, level, days, duel, rated, headStart } = setup;
    rememberSetup(setup);
    const private_game = audienceOf(setup) === "link";
    const terms = /** @type {Schemas["Terms"]} */ ({
      ...houseTerm(house),
      role,
      clock: clockOf(setup),
      duel,
      rated,
      ...(opening.length ? { opening } : { head_start: headStart }),
      private_game,
      opponent_id: rival?.id,
      days_per_move: clockOf(setup) || opponent === "computer" ? undefined : Number(days),
    });
    const answer = await askToPlay(
      link,
      opponent === "computer"
        ? { type: "play_computer", ...terms, private: private_game, level: Number(level) }
        : { type: "create_lobby", ...terms, private: opponent !== "open" },
      values.name,
    );
    if (answer.type === "lobby_created" && answer.already_open) {
      throw new Refusal({ code: "already_open", message: "" }, t("challenge-already-open"));
    }
    if (answer.type === "lobby_created") await go(`/lobbies/${answer.lobby_id}`);
    if (answer.type === "snapshot") await go(`/games/${answer.game.id}`);
  };

  const mayBeRated = () =>
    opponent !== "computer" && !opening.length && context.me?.rating && (!rival || rival.rating);
  const fields = (/** @type {Setup} */ setup) => {
    const audience = audienceOf(setup);
    const revealsHouse = isUnlisted(setup) && (audience === "anybody" || opponent === "open");
    return [
      first && opening.length ? openingField(first, opening) : houseField(houses, setup, change),
      opponent === "computer" && select("level", LEVEL_OPTIONS, setup.level, (level) => change({ level })),
      choices("your-role", ROLE_OPTIONS, setup.role, (role) => change({ role })),
      !opening.length &&
        h("div", { class: "stack tight" }, headStartField(setup, change, opponent === "computer")),
      clockFields(setup, change),
      opponent !== "computer" && dayChoices(setup, change),
      h(
        "div",
        { class: "stack tight" },
        choices("audience", AUDIENCE_OPTIONS, audience, (audience) => change({ audience })),
        h(
          "p",
          { class: `aside ${revealsHouse ? "refusal" : "soft"}` },
          t(revealsHouse ? "audience-reveals" : `audience-${audience}-note`),
        ),
        toggle("duel-choice", setup.duel || setup.rated, (duel) => change({ duel, rated: false })),
        mayBeRated() && toggle("rated-choice", setup.rated, (rated) => change({ rated })),
      ),
      name,
    ];
  };
  dropWork(key);
  await openDialog(
    rival ? t("challenge-player", { name: playerName(rival) }) : t(`setup-${opponent}`),
    store,
    (setup, close) => form(key, send, fields(setup), { beside: button("cancel", () => close()) }),
  );
  // The dialog was closed while the game waited for a fresh house. Closing the socket calls that game off.
  if (isPending(key)) link.reconnect();
}
