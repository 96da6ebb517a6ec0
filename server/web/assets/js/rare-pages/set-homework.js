// Sets homework for the class `?class=ID`. All is filled in, so that one press is enough.

import { go } from "../core/address.js";
import { call, localRefusal } from "../core/api.js";
import { addressQuery } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { detailFields, dueIn, readDetails } from "../homework/details.js";
import { pickPuzzles, puzzleCard } from "../homework/picker.js";
import { classLink } from "../homework/set.js";
import { button } from "../parts/buttons.js";
import { form } from "../parts/forms.js";
import { heading, section, softNote } from "../parts/sections.js";

/** @typedef {Schemas["OfferedPuzzle"]} OfferedPuzzle */

/** The server puts as many puzzles into the page. */
const USUAL_TASKS = 5;

const class_id = addressQuery().get("class") ?? "";
const getClass = () => call("GET /classes/{id}", { path: { id: class_id } });
const [ownClass, offered] = await mustLoad(async () => {
  if (!class_id) throw localRefusal("class_not_found");
  return Promise.all([
    getClass(),
    call("GET /homework/puzzles", { query: { class_id, limit: USUAL_TASKS } }),
  ]);
});
const day = new Date().toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "long" });
const usualDetails = { title: t("usual-set-title", { day }), note: null, due_at: dueIn(7) };
const store = simpleStore({ puzzles: offered.items });

let wasSent = false;

/**
 * The set that an earlier press has made, if only its answer was lost.
 * @param {string} title
 */
async function findMadeSet(title) {
  if (!wasSent) return undefined;
  const { homework } = await getClass();
  const isNew = (/** @type {string} */ id) => ownClass.homework.every((known) => known.id !== id);
  return homework.find((set) => isNew(set.id) && set.title === title.trim());
}

/** @param {import("../parts/forms.js").Values} values */
async function create(values) {
  const tasks = store.state.puzzles.map(({ id }) => ({ puzzle_id: id }));
  const body = { ...readDetails(values, null), class_id, tasks };
  const madeSet = await findMadeSet(values.title);
  wasSent = true;
  const set = madeSet ?? (await call("POST /homework", { body }));
  // Going back then leads to the class, and not to a form that would make the set again.
  await go(`/homework/${set.id}`, "replace");
}

/** @param {OfferedPuzzle} puzzle */
const add = (puzzle) => store.send({ puzzles: [...store.state.puzzles, puzzle] });

/** @param {OfferedPuzzle} puzzle */
const remove = (puzzle) => store.send({ puzzles: store.state.puzzles.filter((other) => other !== puzzle) });

const pick = () => void pickPuzzles({ class_id }, () => store.state.puzzles, add);

/** @param {OfferedPuzzle} puzzle @param {number} index */
function card(puzzle, index) {
  const options = { style: "link", label: t("remove-task", { number: index + 1 }) };
  return puzzleCard(
    puzzle,
    button("remove", () => remove(puzzle), options),
  );
}

store.show(({ puzzles }) => [
  heading(t("page-set-homework"), classLink(class_id, ownClass.name)),
  h("div", { class: "slim" }, form("give-set", create, detailFields(usualDetails))),
  section(
    "set-tasks",
    puzzles.length ? h("div", { class: "cards" }, puzzles.map(card)) : softNote("no-tasks"),
    h("div", {}, button("add-puzzles", pick)),
  ),
]);
