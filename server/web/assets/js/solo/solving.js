// What every page that poses a position shares: its board, its buttons, and asking for judgements.

import { board } from "../board/board.js";
import { emblem } from "../board/figures.js";
import { premovableWalls } from "../board/premove.js";
import { reportDroppedPremove } from "../board/premove-news.js";
import { dropWork, errorText, load } from "../core/actions.js";
import { isTyping } from "../core/keys.js";
import { announce } from "../core/notices.js";
import { Scope, sleep } from "../core/scope.js";
import { h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { playEnding, playSound } from "../parts/sounds.js";
import { countsOption } from "../parts/stage.js";
import { moveText, plyForKey, toolbar } from "../replay/moves.js";
import { LATEST } from "../replay/state.js";
import { moverOf } from "../roles.js";
import { movesOnBoard } from "./puzzle.js";

/** @template About @typedef {import("./puzzle.js").Solving<About>} Solving */
/**
 * @template About
 * @typedef {import("../core/store.js").Store<Solving<About>, import("./puzzle.js").SolvingEvent<About>>} SolvingStore
 */
/** @template About @typedef {{answer: Schemas["Judgement"], about: About}} Judged */

/**
 * @typedef {object} Pace
 * @property {number} replyMs Lets the solver see their own move before the answer to it.
 * @property {(reason: string) => void} cheer Plays the sound of a win that has ended for that reason.
 */
/** @type {Pace} */
const UNHURRIED = { replyMs: 600, cheer: (reason) => playEnding(reason, "won") };
const LINE_STEP_MS = 1000;
/** All that can follow a winning move is the Gangster's walk into the Sheriff, which needs no thought. */
const LAST_STEP_MS = 300;
const OUTCOMES = /** @type {const} */ ({ won: "won", refutation: "lost", solution: undefined });

/**
 * Who is to move and win.
 * @param {Solving<unknown>} state
 */
export const solverOf = ({ posed }) => moverOf(posed.opening.length);

/**
 * @template About
 * @param {SolvingStore<About>} store
 * @param {boolean} counted Whether spaces show their unused walls.
 */
export function solvingBoard({ state, send }, counted = countsOption.isOn()) {
  const { posed, position, attempt, premove, slip, line } = state;
  const shown = { house: posed.house, moves: movesOnBoard(state), counted };
  if (line) {
    return board({ ...shown, winner: line.ply === line.moves.length ? line.result?.winner : undefined });
  }
  const onCross = (/** @type {number} */ wall) => send({ type: "cross", wall });
  if (attempt) {
    const premovable = premovableWalls(posed.house, shown.moves);
    const onPremove = (/** @type {number[]} */ walls) => send({ type: "premove", walls });
    return board({ ...shown, premovable, premove: premove[0], onCross, onPremove });
  }
  const { legal, surrenders } = position;
  return board({ ...shown, legal, surrenders, marks: slip ? { [slip]: "loses" } : {}, onCross });
}

/**
 * The move of a line that is on the board, or its ending.
 * @param {Solving<unknown>} state
 */
export function lineText(state) {
  const { line, posed } = state;
  if (!line?.ply) return t("line-start");
  return line.result && line.ply === line.moves.length
    ? endingText(line.result)
    : moveText(posed.house, movesOnBoard(state));
}

/**
 * The callout's words, for a position that is played to its end.
 * @param {Solving<unknown>} state
 * @param {string} hint What to say before the first move.
 */
export function solvingCallout(state, hint) {
  const { moves, slip, line } = state;
  const role = solverOf(state);
  if (line) {
    const title = t(`line-${line.kind}`, { wall: slip });
    return { title, text: lineText(state), role, over: line.kind === "won", outcome: OUTCOMES[line.kind] };
  }
  let text = moves.length ? t("puzzle-right") : hint;
  if (slip) text = t("puzzle-wrong", { wall: slip });
  return { title: t("puzzle-task", { role }), text: errorText("attempt") || text, role, over: false };
}

/** @template About @param {SolvingStore<About>} store */
export const retryButton = ({ state, send }) =>
  button("try-again", () => send({ type: "retry" }), {
    off: !state.line && !errorText("attempt"),
    style: state.line?.kind === "refutation" ? "primary" : "",
  });

/**
 * @template About
 * @param {SolvingStore<About>} store
 * @param {() => Promise<Judged<About> | undefined>} reveal Resolves with undefined if the reader cancels.
 */
export function solutionButton(store, reveal) {
  const { posed, attempt, line } = store.state;
  const show = async () => {
    const found = await reveal();
    if (found) store.send({ type: "shown", posed, ...found });
  };
  return button("show-solution", show, { off: !!attempt || line?.kind === "solution" });
}

/**
 * The buttons that step through a line. They keep their place while there is none.
 * @template About
 * @param {SolvingStore<About>} store
 */
export const lineToolbar = ({ state: { posed, line }, send }) =>
  toolbar({
    house: posed.house,
    moves: line?.moves ?? [],
    over: false,
    replay: { ...LATEST, ply: line?.ply ?? 0 },
    send: (event) => event.type === "step" && send(event),
  });

/**
 * Opens a position on the analysis board.
 * @param {string} houseId
 * @param {number[]} moves
 */
export const analyseLink = (houseId, moves) =>
  linkButton("analyse-puzzle", `/analysis?house=${houseId}&moves=${moves}`);

/**
 * A button for each move of the line, which shows the position after it. The analysis board would give the
 * answer away, so its link comes only with a win or the solution.
 * @template About
 * @param {SolvingStore<About>} store
 */
export function lineWalls({ state: { posed, line }, send }) {
  const item = (/** @type {number} */ wall, /** @type {number} */ index) => {
    const props = {
      class: "quiet",
      "aria-label": moveText(posed.house, [...posed.opening, ...(line?.moves ?? []).slice(0, index + 1)]),
      "aria-current": index + 1 === line?.ply && "step",
      "data-repeats": true,
      onclick: () => send({ type: "step", ply: index + 1 }),
    };
    return h("li", {}, h("button", props, emblem(moverOf(posed.opening.length + index)), wall));
  };
  return (
    line && [
      h("ol", { class: "line", "aria-label": t("moves") }, line.moves.map(item)),
      line.kind !== "refutation" && analyseLink(posed.house.id, posed.opening),
    ]
  );
}

/**
 * Has each move judged, plays lines out, and steps through them by the arrow keys.
 * @template About
 * @param {SolvingStore<About>} store
 * @param {(state: Solving<About>, moves: number[]) => Promise<Judged<About>>} judge
 *   It is called again after a temporary error.
 * @param {(state: Solving<About>) => string} words What a screen reader is told, whenever that changes.
 * @param {Pace} [pace]
 */
export function runSolving(store, judge, words, pace = UNHURRIED) {
  const timer = new Scope();
  store.watch((before) => {
    const { state, send } = store;
    const { posed, moves, attempt, droppedPremove, line } = state;
    if (attempt && attempt !== before.attempt) {
      playSound(solverOf(state));
      const ask = () => Promise.all([judge(state, attempt), sleep(pace.replyMs)]);
      load("attempt", ask, ([judged]) => send({ type: "judged", attempt, ...judged }));
    } else if (!attempt) dropWork("attempt");
    if (droppedPremove && droppedPremove !== before.droppedPremove) reportDroppedPremove(droppedPremove);
    if (line !== before.line) timer.end();
    if (line !== before.line && line?.playing) {
      timer.after(line.kind === "won" ? LAST_STEP_MS : LINE_STEP_MS, () => send({ type: "advance" }));
    }
    if (before.attempt && line?.kind === "won" && line.result) pace.cheer(line.result.reason);
    if (before.attempt && line?.kind === "refutation") playSound("wrong");
    if (moves.length > before.moves.length) playSound(moverOf(posed.opening.length + 1));
    if (moves.length > before.moves.length) announce(moveText(posed.house, [...posed.opening, ...moves]));
    if (words(state) !== words(before)) announce(words(state));
  });
  store.scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const now = store.state.line?.ply;
    if (now === undefined || isTyping(event)) return;
    const ply = plyForKey(event.key, now);
    if (ply === undefined) return;
    event.preventDefault();
    store.send({ type: "step", ply });
  });
}
