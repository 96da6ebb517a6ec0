// Puzzles: find the one room that wins, and then win.

import { call, get, getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { pathId, remembered, url } from "../context.js";
import { el, fill } from "../dom.js";
import { play } from "../game/sounds.js";
import { moveText } from "../game/stepper.js";
import { stage } from "../game/table.js";
import { announce, setTitle, show } from "../page.js";
import { button, choices } from "../parts/forms.js";
import { endingText, t } from "../words.js";

/** Lets the solver see their own move before the answer to it. */
const REPLY_MS = 600;
const solved = remembered("puzzles", /** @type {string[]} */ ([]));
const grade = remembered("grade", "easy");
/** Counts attempts, so that a late answer to an abandoned one is dropped. */
let round = 0;

/** A puzzle of the chosen grade, and an unsolved one while there are any. @returns {Promise<Puzzle>} */
async function pick() {
  /** @type {Page<Puzzle>} */
  const { items } = await get("/puzzles", { grade: grade.get(), limit: "100" });
  const others = items.filter(({ id }) => id !== pathId());
  const fresh = others.filter(({ id }) => !solved.get().includes(id));
  const pool = [fresh, others, items].find((list) => list.length) ?? (await get("/puzzles")).items;
  return pool[Math.floor(Math.random() * pool.length)];
}

async function next() {
  const puzzle = await pick();
  history[pathId() ? "pushState" : "replaceState"](null, "", url(`/puzzles/${puzzle.id}`));
  await pose(puzzle);
}

/** @param {Puzzle} puzzle */
async function pose(puzzle) {
  const house = await getHouse(puzzle.house_id);
  const [feedback, actions, tally] = [
    el("p", { class: "hint", role: "status" }),
    el("div", { class: "row" }),
    el("p", { class: "soft" }),
  ];
  /** @type {number[]} */
  let moves = [];
  let position = puzzle.position;

  /** @param {string} words @param {import("../board/board.js").BoardState} [state] @param {Element[]} buttons */
  function ask(words, state, ...buttons) {
    board.show({
      moves: [...puzzle.moves, ...moves],
      legal: position.legal,
      surrenders: position.surrenders,
      ...state,
    });
    fill(feedback, words);
    fill(actions, buttons, button("next-puzzle", next, position.result ? "primary" : ""));
    fill(tally, t("puzzles-solved", { count: solved.get().length }));
  }

  /** @param {number} wall */
  async function attempt(wall) {
    const [own, tried] = [++round, [...moves, wall]];
    board.show({ moves: [...puzzle.moves, ...tried] });
    play(puzzle.role);
    const answering = call("POST", `/puzzles/${puzzle.id}/attempts`, { moves: tried });
    answering.catch(() => ask(""));
    /** @type {[AttemptResult, unknown]} */
    const [answer] = await Promise.all([answering, new Promise((resolve) => setTimeout(resolve, REPLY_MS))]);
    if (own !== round) return;
    if (!answer.correct) {
      const reveal = () =>
        ask(t("puzzle-answer", { walls: answer.winning }), {
          marks: new Map(answer.winning.map((right) => [right, "wins"])),
        });
      return ask(
        t("puzzle-wrong", { wall }),
        { marks: new Map([[wall, "loses"]]) },
        button("show-answer", reveal),
      );
    }
    [moves, position] = [answer.reply ? [...tried, answer.reply] : tried, answer.position];
    announce(moveText(house, [...puzzle.moves, ...moves]));
    if (answer.solved) solved.set([...new Set([...solved.get(), puzzle.id])]);
    if (answer.solved) play("won");
    ask(position.result ? `${t("puzzle-solved")} ${endingText(position.result)}` : t("puzzle-right"));
  }

  round++;
  const board = new Board(house, { onCross: attempt });
  const grades = choices(
    "grade",
    "puzzle-grade",
    ["easy", "medium", "hard"].map((name) => [name, t(`grade-${name}`)]),
    puzzle.grade,
  );
  grades.addEventListener("change", async (event) => {
    grade.set(/** @type {HTMLInputElement} */ (event.target).value);
    await next();
  });
  const title = t("puzzle-task", { role: puzzle.role });
  setTitle(title);
  const about = el("p", { class: "soft" }, `${house.name} · ${t("count-moves", { count: puzzle.depth })}`);
  show(
    stage(board.element, [
      el("h1", { class: `status ${puzzle.role}` }, title),
      about,
      feedback,
      actions,
      grades,
      tally,
    ]),
  );
  ask(t("puzzle-hint"));
}

addEventListener("popstate", () => location.reload());
await (pathId() ? pose(await get(`/puzzles/${pathId()}`)) : next());
