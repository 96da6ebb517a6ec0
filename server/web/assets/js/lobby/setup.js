// The dialog that sets up a game against a friend, anybody, or the computer.

import { emblem } from "../board/figures.js";
import { forget, isPending } from "../core/actions.js";
import { go } from "../core/address.js";
import { context } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { clockText, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { choices, field, form, nameField, select, toggle } from "../parts/forms.js";
import { houseOptions, knownHouses, thumbnail } from "../parts/houses.js";
import { ROLES } from "../roles.js";
import { asTyped, CLOCKS, choiceOf, clockOf } from "./clocks.js";
import { askToPlay } from "./lobbies.js";

/** @typedef {"friend" | "open" | "computer"} Opponent */
/**
 * `audience` is "" until the reader has chosen one.
 * @typedef {import("./clocks.js").Typed & {house: string, role: string, level: string, duel: boolean, rated: boolean, audience: string}} Setup
 */
/** @typedef {(changes: Partial<Setup>) => void} Change */

const SIZES = ["small", "medium", "large"];
const last = remembered(
  "setup",
  /** @type {Record<string, string>} */ ({ house: "cottage", role: "random", clock: "", level: "2" }),
);

/** @param {Map<string, House>} houses @param {House} [first] @returns {Setup} */
function lastSetup(houses, first) {
  const { house, role, level, clock, minutes, increment } = last.get();
  const typed =
    clock === "custom" ? { minutes, increment } : asTyped(clock ? CLOCKS[Number(clock)] : undefined);
  const known = houses.has(house) || SIZES.includes(house) ? house : "cottage";
  return { ...typed, house: first?.id ?? known, role, level, duel: false, rated: false, audience: "" };
}

/** @param {Setup} setup @param {Change} change */
function clockFields(setup, change) {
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
    choices("clock", usual, choiceOf(setup), (index) =>
      change(asTyped(index ? CLOCKS[Number(index)] : undefined)),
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

/** @param {Link} link @param {Opponent} opponent @param {House} [first] */
export async function setUpGame(link, opponent, first) {
  const houses = await knownHouses(first);
  const store = simpleStore(lastSetup(houses, first));
  const [key, name, change] = [`setup-${opponent}-go`, nameField(), store.send];
  const houseOf = (/** @type {Setup} */ setup) => (setup.rated ? undefined : houses.get(setup.house));
  const isUnlisted = (/** @type {Setup} */ setup) => !!houseOf(setup)?.author && !houseOf(setup)?.published;
  const audienceOf = (/** @type {Setup} */ setup) =>
    setup.audience || (opponent === "friend" || isUnlisted(setup) ? "link" : "anybody");

  const send = async (/** @type {{name?: string}} */ values) => {
    const setup = store.state;
    const { house, role, level, minutes, increment, duel, rated } = setup;
    last.set({ house, role, level, minutes, increment, clock: choiceOf(setup) });
    const private_game = audienceOf(setup) === "link";
    const where = { [SIZES.includes(house) ? "fresh_house" : "house_id"]: house };
    const terms = /** @type {Schemas["Proposal"]} */ ({
      ...where,
      role,
      clock: clockOf(setup),
      duel,
      rated,
      private_game,
    });
    const answer = await askToPlay(
      link,
      opponent === "computer"
        ? { type: "play_computer", ...terms, private: private_game, level: Number(level) }
        : { type: "create_lobby", ...terms, private: opponent === "friend" },
      values.name,
    );
    if (answer.type === "lobby_created") await go(`/lobbies/${answer.lobby_id}`);
    if (answer.type === "snapshot") await go(`/games/${answer.game.id}`);
  };

  const places = [...houseOptions(houses), ...SIZES.map((size) => [size, t(`size-${size}`)])];
  const levels = [1, 2, 3, 4, 5, 6].map((level) => [String(level), `${level} · ${t(`level-${level}`)}`]);
  /** @type {[string, ...View[]][]} */
  const roles = [["random", t("role-random")]];
  for (const role of ROLES) roles.push([role, emblem(role), t(`role-${role}`)]);
  /** @type {[string, string][]} */
  const audiences = ["anybody", "link"].map((audience) => [audience, t(`audience-${audience}`)]);
  const fields = (/** @type {Setup} */ setup) => {
    const [house, audience] = [houseOf(setup), audienceOf(setup)];
    const reveals = isUnlisted(setup) && (audience === "anybody" || opponent === "open");
    return [
      h(
        "div",
        { class: "house-choice" },
        select(
          "house",
          places,
          setup.rated ? "medium" : setup.house,
          (house) => change({ house }),
          setup.rated,
        ),
        h(
          "div",
          { class: "preview" },
          house ? thumbnail(house.id) : h("p", { class: "soft" }, t("fresh-house-note")),
        ),
      ),
      opponent === "computer" && select("level", levels, setup.level, (level) => change({ level })),
      choices("your-role", roles, setup.role, (role) => change({ role })),
      clockFields(setup, change),
      h(
        "div",
        { class: "stack tight" },
        choices("audience", audiences, audience, (audience) => change({ audience })),
        h(
          "p",
          { class: `aside ${reveals ? "refusal" : "soft"}` },
          t(reveals ? "audience-reveals" : `audience-${audience}-note`),
        ),
        toggle("duel-choice", setup.duel || setup.rated, (duel) => change({ duel, rated: false })),
        opponent !== "computer" &&
          context.me?.rating &&
          toggle("rated-choice", setup.rated, (rated) => change({ rated })),
      ),
      name,
    ];
  };
  forget(key);
  await openDialog(t(`setup-${opponent}`), store, (setup, close) =>
    form(key, send, fields(setup), { beside: button("cancel", () => close()) }),
  );
  // A game that waits for its house is called off when its socket closes.
  if (isPending(key)) link.reconnect();
}
