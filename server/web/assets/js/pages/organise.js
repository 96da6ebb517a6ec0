// The form that makes a tournament. Its defaults suit a class, so one press is enough.

import { go } from "../core/address.js";
import { refusalCode } from "../core/api.js";
import { context } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { clockFields, houseField, houseTerm } from "../lobby/fields.js";
import { choices, field, form, toggle } from "../parts/forms.js";
import { getHouseChoices } from "../parts/houses.js";
import { createTournament, listTournaments, tournamentPath } from "../tournament/api.js";
import { FOR_A_CLASS, isRated, termsOf } from "../tournament/terms.js";

/** @typedef {import("../tournament/terms.js").TournamentForm} TournamentForm */

const houses = await mustLoad(getHouseChoices);
const store = simpleStore(FOR_A_CLASS);
const change = store.send;
const today = new Date().toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "long" });
/** The terms of a request that got no answer, and so may have made a tournament. */
const unanswered = remembered("unanswered-terms", "", "tab");

/**
 * The tournament that such a request has made, if any.
 * @param {Player} me
 * @param {string} name
 */
async function findMade(me, name) {
  const { items } = await listTournaments({ status: "current", player: me.id });
  return items.find((it) => it.organiser?.id === me.id && it.name === name && !it.players);
}

/** @param {import("../parts/forms.js").Values} values */
async function create({ name }) {
  const draft = store.state;
  const house = houseTerm(isRated(draft) ? "medium" : draft.house);
  const terms = { name: name.trim(), ...termsOf(draft), ...house };
  const me = await ensurePlayer();
  const made = unanswered.get() === JSON.stringify(terms) && (await findMade(me, terms.name));
  unanswered.set(JSON.stringify(terms));
  const { id } =
    made ||
    (await createTournament(terms).catch((error) => {
      if (refusalCode(error) !== "offline") unanswered.set("");
      throw error;
    }));
  unanswered.set("");
  // Back must not lead to a form that would make another.
  await go(tournamentPath(id), "replace");
}

/**
 * @param {TournamentForm} draft
 * @param {"rounds" | "duration" | "start"} name
 * @param {import("../core/view.js").Props} props
 */
const input = (draft, name, props) =>
  field(
    `terms-${name}`,
    h("input", {
      ...props,
      ".value": draft[name],
      oninput: ({ target }) => change({ [name]: target.value }),
    }),
  );

/**
 * The number of rounds, or an arena's minutes. Every system has one such field, so that nothing below it
 * moves.
 * @param {TournamentForm} draft
 */
function lengthField(draft) {
  const number = { type: "number", inputmode: "numeric", min: 1 };
  if (draft.system === "arena") return input(draft, "duration", { ...number, max: 720, required: true });
  const isFixed = draft.system === "round_robin";
  const props = { ...number, max: 30, disabled: isFixed, placeholder: t("rounds-by-players") };
  return input(isFixed ? { ...draft, rounds: "" } : draft, "rounds", props);
}

/**
 * Radio buttons, and a sentence on the one that is chosen.
 * @param {TournamentForm} draft
 * @param {"system" | "audience"} name
 * @param {string[]} values
 * @param {string} prefix What the keys of their messages begin with.
 */
const explained = (draft, name, values, prefix) =>
  h(
    "div",
    { class: "stack tight" },
    choices(
      `terms-${name}`,
      values.map((value) => [value, t(`${prefix}-${value}`)]),
      draft[name],
      (value) => change({ [name]: value }),
    ),
    h("p", { class: "aside soft" }, t(`${prefix}-${draft[name]}-note`)),
  );

/** @param {TournamentForm} draft */
function fields(draft) {
  const rated = isRated(draft);
  const house = houses.get(draft.house);
  const revealsHouse = !rated && draft.audience !== "link" && !!house?.author && !house.published;
  const name = { name: "name", value: t("usual-tournament-name", { date: today }), autocomplete: "off" };
  return [
    field("terms-name", h("input", { ...name, required: true, maxlength: 80 })),
    explained(draft, "system", ["swiss", "round_robin", "arena"], "system"),
    lengthField(draft),
    clockFields(draft, change),
    houseField(houses, { ...draft, rated }, change, "fresh-houses-note"),
    toggle("head-start-choice", draft.headStart, (headStart) => change({ headStart })),
    explained(draft, "audience", ["link", "anybody"], "entry"),
    revealsHouse && h("p", { class: "refusal" }, t("audience-reveals")),
    h(
      "div",
      { class: "stack tight" },
      input(draft, "start", { type: "datetime-local" }),
      h("p", { class: "aside soft" }, t(draft.start ? "start-timed-note" : "start-by-hand-note")),
      toggle("terms-bots", draft.bots, (bots) => change({ bots })),
      context.registration &&
        draft.system !== "arena" &&
        toggle("terms-rated", rated, (rated) => change({ rated })),
    ),
  ];
}

store.show((draft) =>
  h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, t("page-organise")),
    form("create-tournament", create, fields(draft), { style: "primary wide" }),
  ),
);
