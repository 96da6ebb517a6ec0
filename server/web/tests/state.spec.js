// The pages' pure functions, without a browser.

import { expect, test } from "@playwright/test";
import * as editor from "../assets/js/editor/state.js";
import * as game from "../assets/js/game/state.js";
import { choiceOf, clockOf } from "../assets/js/lobby/clocks.js";
import { steady } from "../assets/js/parts/steady.js";
import * as puzzle from "../assets/js/solo/puzzle.js";

const snapshot = (changes) => ({
  type: "snapshot",
  at: 0,
  game: {
    ...{ id: "g", house_id: "h", version: 0, moves: [], move_times_ms: [], clocks_ms: [], at: {} },
    ...{ turn: "gangster", legal: [1, 2], players: { gangster: { id: "fox" }, sheriff: { id: "hare" } } },
    ...changes,
  },
});
const moved = (version, wall) => ({
  type: "moved",
  game_id: "g",
  at: 0,
  version,
  wall,
  role: "gangster",
  turn: "sheriff",
  legal: [],
});
const follow = (me, ...events) => events.reduce(game.update, game.following("g", me));

test("a game takes each version once and in order, and asks for a snapshot after a gap", () => {
  expect(follow("fox", snapshot(), moved(1, 1), moved(1, 2)).game.moves).toEqual([1]);
  expect(follow("fox", snapshot(), moved(1, 1), snapshot()).game.moves).toEqual([1]);
  expect(follow("fox", snapshot(), moved(2, 1))).toMatchObject({ behind: true, game: { moves: [] } });
  expect(follow("fox", snapshot(), { ...moved(1, 1), game_id: "another" }).game.moves).toEqual([]);
});

test("only a legal move of the player to move is pending, and only one", () => {
  const cross = (wall) => ({ type: "cross", wall });
  expect(follow("fox", snapshot(), cross(1), cross(2)).pending).toEqual({ version: 0, wall: 1 });
  expect(follow("fox", snapshot(), cross(3)).pending).toBeNull();
  expect(follow("hare", snapshot(), cross(1)).pending).toBeNull();
  expect(follow("fox", snapshot(), cross(1), snapshot()).pending).not.toBeNull();
  expect(follow("fox", snapshot(), cross(1), moved(1, 1)).pending).toBeNull();
});

test("a move brings a player back from the past, and leaves a spectator there", () => {
  const events = [snapshot({ version: 2, moves: [1, 4] }), { type: "step", ply: 1 }, moved(3, 8)];
  expect(follow("hare", ...events).replay.ply).toBeNull();
  expect(follow("owl", ...events).replay.ply).toBe(1);
});

test("a judgement of an abandoned attempt is dropped", () => {
  const position = { legal: [1, 2] };
  const trying = puzzle.update(puzzle.posed({ position }), { type: "cross", wall: 1 });
  const judged = { type: "judged", attempt: trying.attempt, answer: { correct: true, reply: 4, position } };
  expect(puzzle.update(trying, judged).moves).toEqual([1, 4]);
  expect(puzzle.update(puzzle.update(trying, { type: "pose", puzzle: { position } }), judged).moves).toEqual(
    [],
  );
});

test("the editor undoes a stroke whole, keeps the name, and drops a stale reading", () => {
  const paint = (x, continues) => ({ type: "paint", cell: [x, 0], continues });
  const edit = (...events) => events.reduce(editor.update, editor.editing(editor.ofFile("")));
  const text = (...events) => editor.textOf(edit(...events).now);
  const drawn = [paint(0), paint(1), paint(2, true), { type: "rename", name: "Shed" }];
  expect(text(...drawn)).toBe("# Shed\nAAA");
  expect(text(...drawn, { type: "undo" })).toBe("# Shed\nA");
  expect(text(...drawn, { type: "undo" }, { type: "redo" })).toBe("# Shed\nAAA");
  expect(text(...drawn, { type: "open", version: editor.ofFile("B", "Barn") }, { type: "undo" })).toBe(
    "# Shed\nAAA",
  );
  expect(edit(...drawn, { type: "read", text: "A", reading: {} }).reading).toBeNull();
});

test("a live list keeps each item in its place", () => {
  const after = (...lists) =>
    lists
      .map((ids) => [...ids].map((id) => ({ id })))
      .reduce(steady, [])
      .map(({ item, gone }) => (gone ? "-" : item.id))
      .join("");
  expect([after("ab", "cab"), after("abc", "bc"), after("abc", "bc", "dbc"), after("abc", "a")]).toEqual([
    "abc",
    "-bc",
    "dbc",
    "a",
  ]);
});

test("typed clocks", () => {
  expect(clockOf({ minutes: "0.5", increment: "" })).toEqual({ initial_s: 30, increment_s: 0 });
  const choices = [
    ["", ""],
    ["3", "2"],
    ["3", "0"],
  ].map(([minutes, increment]) => choiceOf({ minutes, increment }));
  expect(choices).toEqual(["", "1", "custom"]);
});
