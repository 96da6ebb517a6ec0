// Premoves, the clock and the sounds of a pending move, and what a tap means, without a browser.

import { expect, test } from "@playwright/test";
import { aimOfDrop, aimOfTap } from "../assets/js/board/aim.js";
import { expectedWalls } from "../assets/js/board/exits.js";
import { Plan } from "../assets/js/board/plan.js";
import { initialState, movesToSound, timeLeft } from "../assets/js/game/state.js";
import { update } from "../assets/js/game/update.js";
import { moverOf } from "../assets/js/roles.js";
import * as puzzle from "../assets/js/solo/puzzle.js";

/**
 * ```text
 * +-1-+-2-+
 * 3 A 4 B 5
 * +-6-+-7-+
 * ```
 */
const house = {
  id: "h",
  rooms: ["A", "B"].map((id, x) => ({
    id,
    holes: [],
    outline: [
      [x, 0],
      [x + 1, 0],
      [x + 1, 1],
      [x, 1],
    ],
  })),
  walls: [
    [0, 0, 1, 0, "A"],
    [1, 0, 2, 0, "B"],
    [0, 0, 0, 1, "A"],
    [1, 0, 1, 1, "A", "B"],
    [2, 0, 2, 1, "B"],
    [0, 1, 1, 1, "A"],
    [1, 1, 2, 1, "B"],
  ].map(([x, y, toX, toY, one, other = "outside"], index) => ({
    id: index + 1,
    from: [x, y],
    to: [toX, toY],
    between: [one, other],
  })),
};

const position = (moves) => ({
  version: moves.length,
  turn: moverOf(moves.length),
  clock: { gangster_ms: 60_000, sheriff_ms: 60_000, running: moverOf(moves.length) },
  ...expectedWalls(house, moves),
});
const snapshot = (moves, changes, at = 0) => ({
  type: "snapshot",
  at,
  game: {
    ...{ id: "g", house_id: "h", opening: [], move_times_ms: [], clocks_ms: [], at: {} },
    players: { gangster: { id: "fox" }, sheriff: { id: "hare" } },
    moves,
    ...position(moves),
    ...changes,
  },
});
/** The last of `moves`, as the server announces it. */
const moved = (moves, changes) => ({
  ...{ type: "moved", game_id: "g", at: 0, wall: moves.at(-1), role: moverOf(moves.length - 1) },
  ...position(moves),
  ...changes,
});
const cross = (wall, at = 0) => ({ type: "cross", wall, at });
const premove = (...walls) => ({ type: "premove", walls });
const after = (state, ...events) => events.reduce(update, state);
const seated = (me, ...game) => after(initialState("g", me), snapshot(...game), { type: "house", house });

/** The Gangster is in A, and has chosen wall 4 to B while the Sheriff is outside. */
const waiting = after(seated("fox", [1]), premove(4));
const PLAYED = { premove: [], pending: { version: 2, wall: 4 }, droppedPremove: null };
const dropped = (why, wall = 4) => ({ premove: [], pending: null, droppedPremove: { wall, why } });

test("only a player who waits can premove, and only by an unused wall of their own space", () => {
  expect(waiting.premove).toEqual([4]);
  expect(after(waiting, premove(3)).premove).toEqual([3]);
  expect(after(waiting, premove()).premove).toEqual([]);
  expect(after(waiting, premove(1, 2)).premove).toEqual([]);
  expect(after(seated("hare", [1]), premove(2)).premove).toEqual([]);
  expect(after(seated("owl", [1]), premove(4)).premove).toEqual([]);
  expect(after(seated("fox", [1, 2]), cross(4), premove(5)).premove).toEqual([]);
});

test("a premove is played after the reply, unless its wall is used or leads to the Sheriff", () => {
  expect(after(waiting, moved([1, 3]))).toMatchObject(PLAYED);
  expect(after(waiting, moved([1, 2]))).toMatchObject(dropped("sheriff"));
  expect(after(waiting, premove(3), moved([1, 3]))).toMatchObject(dropped("used", 3));
  expect(after(waiting, premove(3, 6), moved([1, 3])).pending.wall).toBe(6);
  expect(after(seated("hare", []), premove(3), moved([1])).pending).toEqual({ version: 1, wall: 3 });
});

test("a premove does not walk into the Sheriff even when the server lists no surrender, as no other wall is left", () => {
  const reply = moved([1, 2], { legal: [4], surrenders: undefined });
  expect(after(waiting, reply)).toMatchObject(dropped("sheriff"));
});

test("a premove after an unanswered move waits for that move, and goes if it is refused", () => {
  const early = after(seated("fox", []), cross(1), premove(4));
  for (const answer of [snapshot([]), moved([1]), snapshot([1])]) {
    expect(after(early, answer).premove).toEqual([4]);
  }
  expect(after(early, moved([1]), moved([1, 3]))).toMatchObject(PLAYED);
  expect(after(early, snapshot([1, 3]))).toMatchObject(PLAYED);
  expect(after(early, { type: "refused", move: early.pending, at: 0 })).toMatchObject(dropped("changed"));
  // Another of the player's tabs has moved first.
  expect(after(early, moved([3]))).toMatchObject(dropped("changed"));
  expect(after(early, snapshot([3, 6]))).toMatchObject(dropped("changed"));
});

test("a snapshot plays a premove only if it brings just the reply, and the game has a clock", () => {
  expect(after(waiting, snapshot([1])).premove).toEqual([4]);
  expect(after(waiting, snapshot([1, 3]))).toMatchObject(PLAYED);
  expect(after(waiting, snapshot([1, 3], { clock: null }))).toMatchObject(dropped("changed"));
  expect(after(waiting, moved([1, 3], { clock: null }))).toMatchObject(PLAYED);
  expect(after(waiting, moved([1, 3, 6]), snapshot([1, 3, 6, 4]))).toMatchObject(dropped("changed"));
});

test("a takeback drops a premove, even if the same moves have been made again", () => {
  expect(after(waiting, snapshot([], { version: 2 }))).toMatchObject(dropped("changed"));
  expect(after(waiting, snapshot([1], { version: 3 }))).toMatchObject(dropped("changed"));
  expect(after(waiting, snapshot([1, 3], { version: 4 }))).toMatchObject(dropped("changed"));
});

test("a premove goes without a notice of its own when the game ends, is restored or is left", () => {
  for (const event of [
    { type: "ended", game_id: "g", at: 0, result: { winner: "gangster", reason: "resigned" } },
    moved([1, 3], { turn: null, legal: [] }),
    snapshot([3]),
    { type: "follow", id: "another" },
  ])
    expect(after(waiting, event)).toMatchObject({ premove: [], pending: null, droppedPremove: null });
});

test("the mover's clock stops on the tap, and has run on if the move is refused", () => {
  const sent = after(seated("fox", [1, 3]), cross(4, 2000), { type: "tick", at: 5000 });
  expect([timeLeft(sent, "gangster"), timeLeft(sent, "sheriff")]).toEqual([58_000, 60_000]);
  expect(timeLeft(after(sent, { type: "refused", move: sent.pending, at: 6000 }), "gangster")).toBe(54_000);
  const clock = { gangster_ms: 51_000, sheriff_ms: 60_000, running: "gangster" };
  const sentAgain = after(sent, snapshot([1, 3], { clock }, 9000), { type: "tick", at: 9500 });
  expect(timeLeft(sentAgain, "gangster")).toBe(51_000);
});

test("each move is heard once, and the reader's own when they make it", () => {
  let state = seated("fox", []);
  const heard = (event) => {
    const before = state;
    state = update(state, event);
    return movesToSound(before, state);
  };
  expect(heard(cross(1))).toEqual(["gangster"]);
  expect(heard(snapshot([]))).toEqual([]);
  expect(heard(moved([1]))).toEqual([]);
  expect(heard(premove(4))).toEqual([]);
  expect(heard(moved([1, 3]))).toEqual(["sheriff", "gangster"]);
  expect(heard(snapshot([1, 3, 4, 6]))).toEqual(["sheriff"]);
});

test("a puzzle takes a premove while a move is judged, and plays it only after a right one", () => {
  const start = puzzle.initialState({ house, opening: [], position: position([]) });
  const chosen = [cross(1), premove(4)].reduce(puzzle.update, start);
  const judged = (correct, reply) => {
    const answer = { correct, line: [reply], position: position([1, reply]) };
    return puzzle.update(chosen, { type: "judged", attempt: chosen.attempt, answer });
  };
  expect(judged(true, 3)).toMatchObject({ attempt: [1, 3, 4], premove: [] });
  expect(judged(true, 2)).toMatchObject({ attempt: null, premove: [], droppedPremove: { why: "sheriff" } });
  expect(judged(false, 3)).toMatchObject({ attempt: null, premove: [], slip: 1 });
});

test("a tap means a wall within reach, and else the room, but never a used wall or one's own token", () => {
  const plan = new Plan(house, 400, 240, { numbered: true, stretched: false });
  const near = (wall, x, y) => [plan.walls[wall - 1].middle[0] + x, plan.walls[wall - 1].middle[1] + y];
  const outside = { space: "outside", open: [1, 2, 3, 5, 7], spot: { at: near(1, 50, -15), radius: 11 } };
  const tapped = (point, mover) => aimOfTap(plan, { ...outside, ...mover }, point);
  expect(tapped(near(1, -30, 22))).toEqual({ walls: [1] });
  expect(tapped(near(1, -30, -22))).toEqual({ walls: [1] });
  expect(tapped(near(1, 0, 50))).toEqual({ walls: [1, 3], space: "A" });
  expect(tapped(near(3, 50, 0))).toEqual({ walls: [3, 1], space: "A" });
  expect(tapped(near(3, 50, 0), { favoured: 1 }).walls).toEqual([1, 3]);
  for (const point of [near(6, 0, -8), near(4, 8, 0), outside.spot.at])
    expect(tapped(point).walls).toEqual([]);

  const inA = { space: "A", open: [3, 4], spot: { at: near(4, -80, 0), radius: 19 } };
  expect(tapped(near(5, 20, 0), inA)).toEqual({ walls: [3], space: "outside" });
  expect(aimOfDrop(plan, inA, near(4, 3, 40)).walls).toEqual([4]);
  for (const point of [near(4, -3, 40), [-5, 100]]) expect(aimOfDrop(plan, inA, point).walls).toEqual([]);
});

test("a pause drops a premove without a notice, and takes no move or premove until it is over", () => {
  const presence = (paused) => ({ present: { gangster: true, sheriff: true }, paused });
  const pause = (paused) => ({ type: "presence", game_id: "g", at: 0, presence: presence(paused) });
  const nothing = { premove: [], pending: null, droppedPremove: null };
  expect(after(waiting, pause(true), pause(false), moved([1, 3]))).toMatchObject(nothing);
  expect(after(waiting, snapshot([1, 3], { presence: presence(true) }))).toMatchObject(nothing);
  expect(after(waiting, pause(true), premove(4))).toMatchObject(nothing);
  const paused = after(seated("fox", []), pause(true));
  expect(after(paused, cross(1))).toMatchObject(nothing);
  expect(after(paused, pause(false), cross(1)).pending).toEqual({ version: 0, wall: 1 });
});
