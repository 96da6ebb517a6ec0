// Doing homework. `#3` in the address is the set's third task.

import { errorText, load } from "../core/actions.js";
import { go } from "../core/address.js";
import { call, getHouse } from "../core/api.js";
import { hashNumber, url } from "../core/context.js";
import { Store } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { readerNote } from "../entry/person.js";
import { mustLoad } from "../frame.js";
import { getSet, nextNumber, ownPupil, setPath, workOn } from "../homework/set.js";
import { button } from "../parts/buttons.js";
import { confirm } from "../parts/dialog.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { initialState, update } from "../solo/puzzle.js";
import {
  lineToolbar,
  lineWalls,
  retryButton,
  runSolving,
  solutionButton,
  solvingBoard,
  solvingCallout,
} from "../solo/solving.js";

/** @typedef {{set: Schemas["Homework"], task: Schemas["HomeworkTask"], number: number}} TaskPlace */

/**
 * Leaves for the set's page, and never resolves. That page says why a task cannot be done: it is withheld or
 * gone, or the reader has not started.
 * @returns {Promise<never>}
 */
const toSet = () => new Promise(() => go(setPath(), "replace"));

async function loadFromAddress() {
  const set = await getSet();
  const number = hashNumber() || nextNumber(set) || 1;
  const task = set.tasks[number - 1];
  if (!task?.exercise || !(set.is_teacher || ownPupil(set))) return toSet();
  const { house_id, moves, position } = task.exercise;
  return {
    about: { set, task, number },
    posed: { house: await getHouse(house_id), opening: moves, position },
  };
}

const first = await mustLoad(loadFromAddress);
/** @type {import("../solo/solving.js").SolvingStore<TaskPlace>} */
const store = new Store(initialState(first.posed, first.about), update);

/**
 * Has the server judge `moves`, or without them show the solution.
 * @param {TaskPlace} place
 * @param {number[]} [moves]
 */
async function ask(place, moves) {
  const path = { id: place.set.id, task: place.task.id };
  const answer = moves
    ? await call("POST /homework/{id}/tasks/{task}/moves", { path, body: { moves } })
    : await call("POST /homework/{id}/tasks/{task}/solution", { path });
  // Only the end of a line changes the pupil's marks.
  return { answer, about: answer.position.result ? { ...place, set: await getSet() } : place };
}

/** @param {TaskPlace} place */
const stateOf = ({ set, task }) => workOn(ownPupil(set), task)?.state ?? "trying";

/** @param {TaskPlace} place */
async function reveal(place) {
  const isFree = place.set.is_teacher || stateOf(place) !== "trying";
  if (isFree || (await confirm(t("look-question"), t("show-solution")))) return ask(place);
}

/** @param {import("../solo/puzzle.js").Solving<TaskPlace>} state */
function words(state) {
  const { about } = state;
  const hint = t("task-hint", { state: about.set.is_teacher ? "teacher" : stateOf(about) });
  const said = solvingCallout(
    state,
    `${t("task-of", { number: about.number, total: about.set.task_count })}. ${hint}`,
  );
  return said.over && stateOf(about) === "shown"
    ? { ...said, text: `${said.text} ${t("task-not-counted")}` }
    : said;
}

/** @param {TaskPlace} place */
function dots({ set, task: current }) {
  const dot = (/** @type {Schemas["HomeworkTask"]} */ task, /** @type {number} */ index) => {
    const work = workOn(ownPupil(set), task);
    const label = [t("task-number", { number: index + 1 }), work && t("work-state", work)].filter(Boolean);
    const props = { href: `#${index + 1}`, class: classes(work?.state), "aria-label": label.join(", ") };
    return task.exercise && h("a", { ...props, "aria-current": task.id === current.id && "step" }, index + 1);
  };
  return h("nav", { class: "dots", "aria-label": t("set-tasks") }, set.tasks.map(dot));
}

store.show((state) => {
  const { about, line } = state;
  const next = nextNumber(about.set, about.number);
  const said = words(state);
  const style = line && line.kind !== "refutation" ? "primary" : "";
  const slots = [
    retryButton(store),
    solutionButton(store, () => reveal(about)),
    next
      ? button("next-task", () => location.assign(`#${next}`), { style })
      : button("back-to-set", () => go(setPath()), { style }),
  ];
  return stage({
    board: solvingBoard(store),
    desk: [callout({ ...said, text: errorText("task") || said.text, slots }), lineToolbar(store)],
    more: [
      h("a", { href: url(setPath()) }, h("bdi", {}, about.set.title)),
      dots(about),
      readerNote("playing-as", ownPupil(about.set)?.name),
      boardOptions(),
      lineWalls(store),
    ],
  });
});

runSolving(
  store,
  ({ about }, moves) => ask(about, moves),
  (state) => `${words(state).title}. ${words(state).text}`,
);
addEventListener("hashchange", () =>
  load("task", loadFromAddress, (found) => store.send({ type: "pose", ...found })),
);
