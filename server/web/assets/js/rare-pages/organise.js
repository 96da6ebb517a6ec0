// The form that makes a tournament. Its defaults suit a class, so one press is enough.

import { go } from "../core/address.js";
import { call, localRefusal } from "../core/api.js";
import { addressQuery, context, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { clockFields, houseField, houseTerm } from "../lobby/fields.js";
import { choices, field, form, toggle } from "../parts/forms.js";
import { getHouseChoices } from "../parts/houses.js";
import { tournamentPath } from "../tournament/api.js";
import { makeTournament, usualTerms } from "../tournament/making.js";
import { FOR_A_CLASS, isRated, termsOf } from "../tournament/terms.js";

/** @typedef {import("../tournament/terms.js").TournamentForm} TournamentForm */

if (context.me?.kind === "pupil") throw localRefusal("ask_teacher");
const classId = addressQuery().get("class");
const [houses, schoolClass] = await mustLoad(() =>
  Promise.all([getHouseChoices(), classId ? call("GET /classes/{id}", { path: { id: classId } }) : null]),
);
const store = simpleStore({ ...FOR_A_CLASS, paper: addressQuery().has("paper") });
const change = store.send;
const usualName = usualTerms().name;

/** @param {import("../parts/forms.js").Values} values */
async function create({ name }) {
  const draft = store.state;
  const house = houseTerm(isRated(draft) ? "medium" : draft.house);
  const id = await makeTournament({
    name: name.trim(),
    ...termsOf(draft),
    ...house,
    class_id: schoolClass?.id,
  });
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

/**
 * Paper has no arena, since nobody would know who is free.
 * @param {TournamentForm} draft
 */
const paperField = ({ paper, system }) =>
  choices(
    "terms-where",
    [
      ["", t("on-devices")],
      ["paper", t("on-paper")],
    ],
    paper ? "paper" : "",
    (value) => change({ paper: !!value, system: value && system === "arena" ? "swiss" : system }),
  );

/**
 * The terms that only play on devices has. A class's tournament takes no bots, and is never rated.
 * @param {TournamentForm} draft
 */
const deviceFields = (draft) =>
  h(
    "div",
    { class: "stack tight" },
    input(draft, "start", { type: "datetime-local" }),
    h("p", { class: "aside soft" }, t(draft.start ? "start-timed-note" : "start-by-hand-note")),
    !schoolClass && [
      toggle("terms-bots", draft.bots, (bots) => change({ bots })),
      context.registration &&
        draft.system !== "arena" &&
        toggle("terms-rated", isRated(draft), (rated) => change({ rated })),
    ],
  );

/** @param {TournamentForm} draft */
function fields(draft) {
  const rated = isRated(draft);
  const house = houses.get(draft.house);
  const revealsHouse = !rated && draft.audience !== "link" && !!house?.author && !house.published;
  const name = { name: "name", value: usualName, autocomplete: "off" };
  return [
    field("terms-name", h("input", { ...name, required: true, maxlength: 80 })),
    paperField(draft),
    explained(draft, "system", ["swiss", "round_robin", ...(draft.paper ? [] : ["arena"])], "system"),
    lengthField(draft),
    draft.paper ? h("p", { class: "soft" }, t("on-paper-note")) : clockFields(draft, change),
    houseField(houses, { ...draft, rated }, change, "fresh-houses-note"),
    toggle("head-start-choice", draft.headStart, (headStart) => change({ headStart })),
    !schoolClass && explained(draft, "audience", ["link", "anybody"], "entry"),
    revealsHouse && h("p", { class: "refusal" }, t("audience-reveals")),
    !draft.paper && deviceFields(draft),
  ];
}

store.show((draft) =>
  h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, t("page-organise")),
    schoolClass &&
      h(
        "p",
        {},
        t("for-class"),
        " ",
        h("a", { href: url(`/classes/${schoolClass.id}`) }, h("bdi", {}, schoolClass.name)),
      ),
    form("create-tournament", create, fields(draft), { style: "primary wide" }),
  ),
);
