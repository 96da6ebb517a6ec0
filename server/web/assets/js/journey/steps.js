// The page of a stop that teaches an idea or sets puzzles. The server judges each answer, and counts the
// mistakes.

import { board } from "../board/board.js";
import { expectedWalls } from "../board/exits.js";
import { errorText, load } from "../core/actions.js";
import { call } from "../core/api.js";
import { url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { Store } from "../core/store.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { playSound } from "../parts/sounds.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { crossings, moverOf, spaceOf } from "../roles.js";
import { initialState, movesOnBoard, update } from "../solo/puzzle.js";
import { lineText, lineToolbar, retryButton, runSolving, solverOf, solvingBoard } from "../solo/solving.js";
import { cue } from "./cue.js";
import { nextStopButton } from "./onward.js";
import { starRow, stopName } from "./stop.js";

/**
 * @typedef {object} Place
 * @property {Schemas["StopVisit"]} visit
 * @property {number} index Which step is on show.
 * @property {boolean} isSolved
 * @property {number | null} cue The wall to point at.
 * @property {number | null} choice The number that was last chosen and judged.
 */
/** @typedef {import("../solo/puzzle.js").Solving<Place>} State */
/** @typedef {import("../solo/solving.js").SolvingStore<Place>} StepStore */

/** The sound of the stars follows that of the win. */
const STAR_SOUND_MS = 700;

/** @param {State} state */
const stepOf = ({ about }) => about.visit.steps[about.index];

/**
 * The stars that the reader has just earned, or null while there are steps to do.
 * @param {State} state
 */
const earnedStars = ({ about }) => (about.isSolved ? about.visit.latest_try.stars : null);

/**
 * The first step that is not solved. A finished stop begins again.
 * @param {Schemas["StopVisit"]} visit
 * @param {House[]} houses Each step's house.
 */
function openStep(visit, houses) {
  const index = Math.max(0, visit.latest_try.solved.indexOf(false));
  const { moves, choices, cue } = visit.steps[index];
  const house = houses[index];
  const crossed = crossings(house, moves);
  /** @type {Position} */
  const position = {
    at: { gangster: spaceOf(crossed, "gangster"), sheriff: spaceOf(crossed, "sheriff") },
    turn: moverOf(moves.length),
    result: null,
    ...(choices.length ? { legal: [] } : expectedWalls(house, moves)),
  };
  /** @type {Place} */
  const about = { visit, index, isSolved: false, cue, choice: null };
  return { about, posed: { house, opening: moves, position } };
}

/**
 * @param {Place} place
 * @param {{moves: number[]} | {choice: number}} answer
 */
async function judge(place, answer) {
  await ensurePlayer();
  const { judgement, solved, cue, visit } = await call("POST /journey/stops/{id}/answers", {
    path: { id: place.visit.stop.id },
    body: { step: place.index, ...answer },
  });
  const about = { ...place, visit, isSolved: solved, cue: judgement.correct ? null : (cue ?? place.cue) };
  return { about, answer: judgement };
}

/**
 * What is taught, and then in bold what to do or how it went.
 * @param {State} state
 */
function words(state) {
  const { about, moves, line, slip } = state;
  const { name } = stepOf(state);
  const role = solverOf(state);
  const say = (/** @type {string} */ part) => t(`step-${name}-${part}`);
  if (about.isSolved) {
    const stars = earnedStars(state);
    const hasWon = state.line?.kind === "won";
    const praise = t(hasWon ? "stop-won" : "stop-right");
    return [
      name ? say("done") : lineText(state),
      stars ? `${praise} ${t("stop-earned", { stars })}` : praise,
    ];
  }
  if (line?.result) return [t("stop-refuted", { wall: slip }), lineText(state)];
  const text = name ? say("text") : t("stop-role", { role });
  if (line) return [text, t("stop-wrong-wall")];
  if (moves.length) return [text, t("puzzle-right")];
  const task = name ? say("task") : t("stop-win-task", { role });
  return [text, about.choice === null ? task : `${t("stop-wrong-choice", about)} ${task}`];
}

/** @param {StepStore} store */
function stepBoard(store) {
  const { about, posed, attempt, line } = store.state;
  // Some steps ask for one move only, and the game does not go on after it.
  if (about.isSolved && !line) return board({ house: posed.house, moves: movesOnBoard(store.state) });
  // Counts on the board would give away the answer to a question about counting.
  const shown = solvingBoard(store, stepOf(store.state).choices.length ? false : undefined);
  return [shown, about.cue && !attempt && !line && cue(about.cue)];
}

/** @param {StepStore} store */
function choiceButtons({ state, send }) {
  const { about } = state;
  const choose = (/** @type {number} */ choice) =>
    load(
      "attempt",
      () => judge(about, { choice }),
      (judged) => {
        playSound(judged.about.isSolved ? "right" : "wrong");
        send({ type: "learn", about: { ...judged.about, choice } });
      },
    );
  const one = (/** @type {number} */ choice) =>
    button("choose", () => choose(choice), {
      words: choice,
      style: classes(choice === about.choice && (about.isSolved ? "right" : "wrong")),
      off: about.isSolved,
    });
  return h("div", { class: "toolbar numbers" }, stepOf(state).choices.map(one));
}

/** @param {Place} place */
function pips({ visit, index, isSolved }) {
  const { solved, stars } = visit.latest_try;
  // A finished try is about to be replaced, so its steps do not count.
  const isDone = (/** @type {number} */ step) => solved[step] && (!stars || isSolved);
  const label = t("stop-steps", { number: index + 1, total: solved.length });
  return h(
    "span",
    { class: "pips", role: "img", "aria-label": label },
    solved.map((_, step) => h("i", { class: classes(isDone(step) && "done", step === index && "present") })),
  );
}

/**
 * @param {StepStore} store
 * @param {() => void} openNext
 */
function stepView(store, openNext) {
  const { state } = store;
  const { visit, isSolved } = state.about;
  const stars = earnedStars(state);
  const [text, task] = words(state);
  const slots = stars
    ? [button("try-again", openNext), nextStopButton(visit.next)]
    : [
        !isSolved && retryButton(store),
        button("next", openNext, { style: classes(isSolved && "primary onward"), off: !isSolved }),
      ];
  const asksNumber = stepOf(state).choices.length > 0;
  return stage({
    board: stepBoard(store),
    desk: h(
      "div",
      { class: classes("stop-desk", visit.steps[0].cue ? "rules" : visit.stop.kind) },
      callout({
        title: stopName(visit.stop),
        corner: stars ? starRow(stars, "earned") : pips(state.about),
        text: [text, h("strong", { class: "task" }, errorText("attempt") || task)],
        role: solverOf(state),
        over: isSolved,
        outcome: stars || state.line?.kind === "won" ? "won" : undefined,
        slots,
      }),
      asksNumber ? choiceButtons(store) : !visit.steps[0].cue && lineToolbar(store),
    ),
    more: [h("a", { href: url("/learn") }, t("journey-street")), boardOptions()],
  });
}

/**
 * @param {Schemas["StopVisit"]} visit
 * @param {House[]} houses Each step's house.
 */
export function showSteps(visit, houses) {
  const first = openStep(visit, houses);
  /** @type {StepStore} */
  const store = new Store(initialState(first.posed, first.about), (state, event) =>
    // A premove must not be played in a step that has just been solved.
    update(event.type === "judged" && event.about.isSolved ? { ...state, premove: [] } : state, event),
  );
  const openNext = () => {
    store.send({ type: "pose", ...openStep(store.state.about.visit, houses) });
    scrollTo(0, 0);
  };
  store.show(() => stepView(store, openNext));
  runSolving(
    store,
    ({ about }, moves) => judge(about, { moves }),
    (state) => (state.line?.playing && state.line.ply > 1 ? lineText(state) : words(state).join(" ")),
  );
  store.watch((before) => {
    const { state } = store;
    if (before.attempt && state.about.isSolved && !state.line) playSound("right");
    if (earnedStars(state) && !earnedStars(before)) store.scope.after(STAR_SOUND_MS, () => playSound("star"));
  });
}
