// A course in strategy. `#5` in the address is its fifth exercise.
//
// The answers are in `course.json`, where a test checks them with the solver. So the course asks the
// engine nothing, and works while a tournament has sealed one of its houses.

import { expectedWalls } from "../board/exits.js";
import { errorText } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { fetchJson, getHouse, getPosition } from "../core/api.js";
import { context, hashNumber, url } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button } from "../parts/buttons.js";
import { playSound } from "../parts/sounds.js";
import { callout, stage } from "../parts/stage.js";
import { crossings, moverOf, spaceOf } from "../roles.js";
import { initialState, update } from "../solo/puzzle.js";
import { lineText, lineToolbar, retryButton, runSolving, solverOf, solvingBoard } from "../solo/solving.js";

/**
 * An exercise asks for one of `choices`, or without them for a wall. `right` has the right answers.
 * @typedef {object} Exercise
 * @property {string} name
 * @property {string} house
 * @property {number[]} moves
 * @property {number[]} right
 * @property {number[]} [choices]
 * @property {Record<number, number[]>} [lines] Best play after each legal wall.
 */
/** @typedef {{index: number, choice: number | null}} CoursePlace */
/** @typedef {import("../solo/puzzle.js").Solving<CoursePlace>} Solving */

/** The names of the exercises that the reader has done in this browser. */
const done = remembered("course", /** @type {string[]} */ ([]));

const courseFile = await mustLoad(() => fetchJson(`${context.assets}/course.json`));
const chapters = /** @type {{name: string, exercises: Exercise[]}[]} */ (courseFile);
const exercises = chapters.flatMap(({ name, exercises }) =>
  exercises.map((it) => ({ ...it, chapter: name })),
);
/** Each exercise's house. Only the browser knows which exercise comes first, so the page holds them all. */
const houses = await mustLoad(() => Promise.all(exercises.map(({ house }) => getHouse(house))));

/** The indices of the exercises that are still to do. */
const unsolvedIndices = () =>
  exercises.flatMap(({ name }, index) => (done.get().includes(name) ? [] : [index]));
/** The exercise that completed the course on this page, which need not be its last. */
let completing = "";

function exerciseInAddress() {
  const index = exercises[hashNumber() - 1] ? hashNumber() - 1 : (unsolvedIndices()[0] ?? 0);
  const house = houses[index];
  const { moves, choices } = exercises[index];
  const crossed = crossings(house, moves);
  /** @type {Position} */
  const position = {
    at: { gangster: spaceOf(crossed, "gangster"), sheriff: spaceOf(crossed, "sheriff") },
    turn: moverOf(moves.length),
    result: null,
    ...(choices ? { legal: [] } : expectedWalls(house, moves)),
  };
  /** @type {CoursePlace} */
  const about = { index, choice: null };
  return { about, posed: { house, opening: moves, position } };
}

const first = exerciseInAddress();
/** @type {import("../solo/solving.js").SolvingStore<CoursePlace>} */
const store = new Store(initialState(first.posed, first.about), update);

/**
 * Checks an answer, and remembers the exercise as done if it is right.
 * @param {Exercise} exercise
 * @param {number} answer
 * @returns Whether it is right.
 */
function markAnswer({ name, right }, answer) {
  if (!right.includes(answer)) return false;
  if (!done.get().includes(name)) {
    done.set([...done.get(), name]);
    if (!unsolvedIndices().length) completing = name;
  }
  return true;
}

/**
 * Whether this exercise is the last, or has just completed the course.
 * @param {number} index
 */
const isEnd = (index) => index === exercises.length - 1 || exercises[index].name === completing;

/**
 * What is said about the whole course once this exercise is solved, or "".
 * @param {number} index
 */
function progressText(index) {
  if (!isEnd(index)) return "";
  const count = unsolvedIndices().length;
  return ` ${count ? t("course-left", { count }) : t("course-finished")}`;
}

/** @param {number} index @param {string} style */
function onwardButton(index, style) {
  const open = (/** @type {number} */ next) => location.assign(`#${next + 1}`);
  if (!isEnd(index)) return button("next", () => open(index + 1), { style });
  const left = unsolvedIndices().find((other) => other !== index);
  return left === undefined
    ? button("page-puzzles", () => go("/puzzles"), { style })
    : button("course-rest", () => open(left), { style });
}

/** @param {Solving} state @param {number[]} moves */
async function judge({ about, posed }, [wall]) {
  const exercise = exercises[about.index];
  const line = exercise.lines?.[wall] ?? [];
  const position = await getPosition(posed.house, [...posed.opening, wall, ...line]);
  return { about, answer: { correct: markAnswer(exercise, wall), line, position } };
}

/** @param {Solving} state */
const isRight = ({ about: { index, choice }, line }) =>
  line?.kind === "won" || (choice !== null && exercises[index].right.includes(choice));

/**
 * What is taught, and what to do or how it went.
 * @param {Solving} state
 */
function words(state) {
  const { about, line, slip } = state;
  const say = (/** @type {string} */ part) => t(`course-${exercises[about.index].name}-${part}`);
  if (isRight(state)) {
    return [say("done") + progressText(about.index), line ? lineText(state) : t("course-right")];
  }
  if (line) return [t("course-refuted", { wall: slip }), lineText(state)];
  return [say("text"), about.choice === null ? say("task") : `${t("course-wrong", about)} ${say("task")}`];
}

/** @param {CoursePlace} about */
function choiceButtons(about) {
  const exercise = exercises[about.index];
  const choose = (/** @type {number} */ choice) => {
    playSound(markAnswer(exercise, choice) ? "won" : "lost");
    store.send({ type: "learn", about: { ...about, choice } });
  };
  const one = (/** @type {number} */ choice) =>
    button("choose", () => choose(choice), { words: choice, pressed: choice === about.choice });
  return exercise.choices && h("div", { class: "toolbar numbers" }, exercise.choices.map(one));
}

/** @param {number} current */
function contents(current) {
  const dot = (/** @type {Exercise} */ { name }, /** @type {number} */ within) => {
    const index = exercises.findIndex((it) => it.name === name);
    const isDone = done.get().includes(name);
    const props = {
      href: `#${index + 1}`,
      class: classes(isDone && "solved"),
      "aria-current": index === current && "step",
      "aria-label": t("course-exercise", { number: within + 1, done: String(isDone) }),
    };
    return h("a", props, isDone ? "✓" : within + 1);
  };
  const row = (/** @type {(typeof chapters)[0]} */ { name, exercises }) =>
    h("li", {}, h("span", {}, t(`chapter-${name}`)), h("div", { class: "dots" }, exercises.map(dot)));
  return h("nav", { "aria-label": t("page-course") }, h("ol", { class: "chapters" }, chapters.map(row)));
}

store.show((state) => {
  const { index } = state.about;
  const [text, task] = words(state);
  return stage({
    board: solvingBoard(store, false),
    desk: [
      callout({
        title: t(`chapter-${exercises[index].chapter}`),
        text: [text, h("strong", { class: "task" }, errorText("attempt") || task)],
        role: solverOf(state),
        over: isRight(state),
        slots: [retryButton(store), onwardButton(index, isRight(state) ? "primary" : "")],
      }),
      choiceButtons(state.about) ?? lineToolbar(store),
    ],
    more: [
      contents(index),
      h("a", { href: url("/learn") }, t("page-learn")),
      h("a", { href: url("/learn/classic") }, t("classic-link")),
    ],
  });
});

runSolving(store, judge, (state) =>
  state.line && state.line.ply > 1 ? lineText(state) : words(state).join(" "),
);
// A reload must not skip to the next exercise that is not done.
setAddress(`/learn/course#${first.about.index + 1}`);
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  store.send({ type: "pose", ...exerciseInAddress() });
});
