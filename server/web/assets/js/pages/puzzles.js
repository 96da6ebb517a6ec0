// Puzzles: find the one room that wins, and then win.

import { board } from "../board/board.js";
import { act, forget, load, troubleOf } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { call, get, getHouse } from "../core/api.js";
import { pathId } from "../core/context.js";
import { announce } from "../core/notices.js";
import { pause } from "../core/scope.js";
import { remembered } from "../core/storage.js";
import { Store } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { endingText, t } from "../core/words.js";
import { need } from "../frame.js";
import { button } from "../parts/buttons.js";
import { choices } from "../parts/forms.js";
import { play } from "../parts/sounds.js";
import { callout, counts, options, stage } from "../parts/stage.js";
import { moveText } from "../replay/moves.js";
import { posed, update } from "../solo/puzzle.js";

/** @typedef {import("../solo/puzzle.js").Solving} Solving */

/** Lets the solver see their own move before the answer to it. */
const REPLY_MS = 600;
const solved = remembered("puzzles", /** @type {string[]} */ ([]));
const grade = remembered("grade", "easy");

/** Another puzzle of that grade, and an unsolved one while there are any. @param {string} grade @returns {Promise<Puzzle>} */
async function pick(grade) {
  /** @type {Page<Puzzle>} */
  const { items } = await get("/puzzles", { grade, limit: "100" });
  const others = items.filter(({ id }) => id !== pathId());
  const fresh = others.filter(({ id }) => !solved.get().includes(id));
  const pool = [fresh, others, items].find((list) => list.length) ?? (await get("/puzzles")).items;
  return pool[Math.floor(Math.random() * pool.length)];
}

/** @param {Puzzle} puzzle */
const withHouse = async (puzzle) => ({ puzzle, house: await getHouse(puzzle.house_id) });
const inAddress = () => (pathId() ? get(`/puzzles/${pathId()}`) : pick(grade.get())).then(withHouse);

const first = await need(inAddress);
const store = new Store(posed(first.puzzle, first.house), update);
const { send } = store;

/** @param {string} wanted */
async function next(wanted) {
  const found = await pick(wanted).then(withHouse);
  grade.set(wanted);
  pushAddress(`/puzzles/${found.puzzle.id}`);
  send({ type: "pose", ...found });
}

/** @param {Solving} state */
function hintText({ moves, position, slip, revealed }) {
  if (position.result) return endingText(position.result);
  if (slip) return revealed ? t("puzzle-answer", { walls: slip.winning }) : t("puzzle-wrong", slip);
  return t(moves.length ? "puzzle-right" : "puzzle-hint");
}

/** @param {Solving} state */
function puzzleBoard({ puzzle, house, moves, position, attempt, slip, revealed }) {
  const shown = { house, moves: [...puzzle.moves, ...(attempt ?? moves)], counted: counts.isOn() };
  const onCross = (/** @type {number} */ wall) => send({ type: "cross", wall });
  if (attempt) return board({ ...shown, onCross });
  const marked = !slip ? [] : revealed ? slip.winning.map((wall) => [wall, "wins"]) : [[slip.wall, "loses"]];
  const { legal, surrenders, result } = position;
  return board({
    ...shown,
    legal,
    surrenders,
    marks: Object.fromEntries(marked),
    winner: result?.winner,
    onCross,
  });
}

store.show((state) => {
  const { puzzle, house, position, slip, revealed } = state;
  /** @type {[string, string][]} */
  const grades = ["easy", "medium", "hard"].map((name) => [name, t(`grade-${name}`)]);
  return stage({
    board: puzzleBoard(state),
    desk: callout({
      title: position.result ? t("puzzle-solved") : t("puzzle-task", puzzle),
      text: troubleOf("attempt") || hintText(state),
      role: puzzle.role,
      over: !!position.result,
      slots: [
        button("show-answer", () => send({ type: "reveal" }), { off: !slip || revealed }),
        button("next-puzzle", () => next(puzzle.grade), { style: position.result ? "primary" : "" }),
      ],
    }),
    more: [
      choices("puzzle-grade", grades, puzzle.grade, (wanted) => act("next-puzzle", () => next(wanted))),
      h("p", { class: "soft" }, `${house.name} · ${t("count-moves", { count: puzzle.depth })}`),
      h("p", { class: "soft" }, t("puzzles-solved", { count: solved.get().length })),
      options(),
    ],
  });
});

/** @param {Puzzle} puzzle @param {number[]} attempt */
function judge(puzzle, attempt) {
  play(puzzle.role);
  const ask = () =>
    Promise.all([call("POST", `/puzzles/${puzzle.id}/attempts`, { moves: attempt }), pause(REPLY_MS)]);
  load("attempt", ask, ([answer]) => {
    if (answer.solved) solved.set([...new Set([...solved.get(), puzzle.id])]);
    if (answer.solved) play("won");
    send({ type: "judged", attempt, answer });
  });
}

store.watch((before, event) => {
  const { puzzle, house, moves, attempt } = store.state;
  if (event.type === "pose") forget("attempt");
  setTitle(t("puzzle-task", puzzle));
  if (attempt && attempt !== before.attempt) judge(puzzle, attempt);
  if (moves.length > before.moves.length) announce(moveText(house, [...puzzle.moves, ...moves]));
  if (!attempt) announce(event.type === "pose" ? t("puzzle-task", puzzle) : hintText(store.state));
});
setTitle(t("puzzle-task", first.puzzle));
setAddress(`/puzzles/${first.puzzle.id}`);
addEventListener("popstate", () => load("puzzle", inAddress, (found) => send({ type: "pose", ...found })));
