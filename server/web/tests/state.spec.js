// The pages' pure functions, without a browser.

import { expect, test } from "@playwright/test";
import * as editor from "../assets/js/editor/state.js";
import * as game from "../assets/js/game/state.js";
import { needsSnapshot, update } from "../assets/js/game/update.js";
import * as inbox from "../assets/js/inbox/state.js";
import { clockChoice, clockOf } from "../assets/js/lobby/clocks.js";
import { steadyList } from "../assets/js/parts/steady.js";
import * as people from "../assets/js/people/state.js";
import * as puzzle from "../assets/js/solo/puzzle.js";
import * as tournament from "../assets/js/tournament/state.js";
import { FOR_A_CLASS, termsOf } from "../assets/js/tournament/terms.js";

const snapshot = (changes) => ({
  type: "snapshot",
  at: 0,
  game: {
    ...{ id: "g", house_id: "h", version: 0, moves: [], move_times_ms: [], clocks_ms: [], at: {} },
    ...{ turn: "gangster", legal: [1, 2], players: { gangster: { id: "fox" }, sheriff: { id: "hare" } } },
    opening: [],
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
const follow = (me, ...events) => events.reduce(update, game.initialState("g", me));

test("a game takes each version once and in order, and asks for a snapshot after a gap", () => {
  expect(follow("fox", snapshot(), moved(1, 1), moved(1, 2)).game.moves).toEqual([1]);

  expect(follow("fox", snapshot(), moved(2, 1))).toMatchObject({ behind: true, game: { moves: [] } });
  expect(follow("fox", snapshot(), { ...moved(1, 1), game_id: "another" }).game.moves).toEqual([]);
});

test("a snapshot from a restored site replaces the game, and drops a move that was meant for the old one", () => {
  const [shown, cross] = [snapshot({ version: 2, moves: [1, 4] }), { type: "cross", wall: 2 }];
  const over = snapshot({ version: 2, moves: [1, 4], result: { winner: "sheriff", reason: "resigned" } });
  for (const [before, restored] of [
    [shown, snapshot()],
    [shown, snapshot({ version: 2, moves: [2, 3] })],
    [over, shown],
  ])
    expect(follow("fox", before, cross, restored)).toMatchObject({
      game: restored.game,
      pending: null,
      note: "game-restored",
    });
  expect(follow("fox", over, over).note).toBe("");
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

const OPEN = { type: "follow", id: "g" };
const [HIDE, SHOW] = [true, false].map((hidden) => ({ type: "visibility", hidden }));
const WON = { winner: "gangster", reason: "escaped" };
const nextBegins = { ...snapshot({ id: "n" }), previous_game_id: "g" };

test("a snapshot is needed for each game, connection and gap, and when the tab comes back", () => {
  const before = follow("fox", OPEN, snapshot());
  const needs = (event) => needsSnapshot(before, update(before, event), event);
  for (const event of [OPEN, { type: "resync" }, moved(2, 1), SHOW]) expect(needs(event)).toBe(true);
  for (const event of [snapshot(), moved(1, 1), HIDE]) expect(needs(event)).toBe(false);
});

test("a hidden tab watches only a game or a duel that is under way", () => {
  const watches = (...events) => follow("fox", OPEN, ...events).watching;
  const held = snapshot({ clock: {}, presence: { present: { gangster: true, sheriff: false } } });
  expect(watches()).toBe(true);
  expect(watches(snapshot(), HIDE)).toBe(true);
  expect(watches(snapshot({ result: WON, duel: { game: 1 } }), HIDE)).toBe(true);
  expect(watches(HIDE)).toBe(false);
  expect(watches(held, HIDE)).toBe(false);
  expect(watches(held, HIDE, { type: "resync" })).toBe(false);
  expect(watches(held, HIDE, SHOW)).toBe(true);
  expect(watches(snapshot(), HIDE, { type: "ended", game_id: "g", at: 0, result: WON })).toBe(false);
});

test("the next game replaces this one in time, but waits for a spectator who has stepped back", () => {
  const over = snapshot({ version: 2, moves: [1, 4], result: WON });
  const events = [OPEN, over, { type: "step", ply: 1 }, nextBegins];
  const time = { type: "time-for-next" };
  expect(follow("fox", ...events)).toMatchObject({ id: "g", upNext: "n" });
  expect(follow("fox", ...events, time)).toMatchObject({ id: "n", upNext: "" });
  expect(follow("owl", ...events, time)).toMatchObject({ id: "g", upNext: "n", heldBack: true });
  expect(follow("owl", ...events, time, { type: "step", ply: 2 })).toMatchObject({
    id: "n",
    heldBack: false,
  });
  expect(follow("owl", ...events, time, { type: "follow", id: "x" })).toMatchObject({
    upNext: "",
    heldBack: false,
  });
});

test("a player who opens an old game is sent on only to an unfinished one that cannot wait", () => {
  const opened = (game_ids, changes) =>
    follow(
      "fox",
      OPEN,
      { type: "your_games", game_ids },
      snapshot({ result: WON, next_game_id: "n", ...changes }),
    ).id;
  expect(opened(["n"], { clock: {} })).toBe("n");
  expect(opened(["n"], { duel: { game: 1 } })).toBe("n");
  expect(opened(["n"], {})).toBe("g");
  expect(opened([], { clock: {} })).toBe("g");
});

test("a player cannot study a duel's first game until the second is over", () => {
  const first = [OPEN, snapshot({ result: WON, duel: { game: 1 } })];
  const secondEnds = { type: "ended", game_id: "n", at: 0, result: WON };
  expect(game.mayStudy(follow("fox", ...first))).toBe(false);
  expect(game.mayStudy(follow("fox", ...first, nextBegins))).toBe(false);
  expect(game.mayStudy(follow("fox", ...first, nextBegins, secondEnds))).toBe(true);
  expect(game.mayStudy(follow("owl", ...first, nextBegins))).toBe(true);
});

test("a judgement or a solution for a puzzle that has been left is dropped", () => {
  const [posed, other] = [{ position: { legal: [1, 2] } }, { position: { legal: [3] } }];
  const trying = puzzle.update(puzzle.initialState(posed), { type: "cross", wall: 1 });
  const answer = { correct: true, line: [4], position: posed.position };
  const judged = { type: "judged", attempt: trying.attempt, answer };
  expect(puzzle.update(trying, judged).moves).toEqual([1, 4]);
  const left = puzzle.update(trying, { type: "pose", posed: other });
  for (const late of [judged, { type: "shown", posed, answer }]) expect(puzzle.update(left, late)).toBe(left);
});

test("the editor undoes a stroke whole, keeps the name, and drops a stale reading", () => {
  const paint = (x, continues) => ({ type: "paint", cell: [x, 0], continues });
  const edit = (...events) => events.reduce(editor.update, editor.initialState(editor.versionOfFile("")));
  const text = (...events) => editor.textOf(edit(...events).now);
  const drawn = [paint(0), paint(1), paint(2, true), { type: "rename", name: "Shed" }];
  expect(text(...drawn)).toBe("# Shed\nAAA");
  expect(text(...drawn, { type: "undo" })).toBe("# Shed\nA");
  expect(text(...drawn, { type: "undo" }, { type: "redo" })).toBe("# Shed\nAAA");
  expect(text(...drawn, { type: "open", version: editor.versionOfFile("B", "Barn") }, { type: "undo" })).toBe(
    "# Shed\nAAA",
  );
  expect(edit(...drawn, { type: "read", text: "A", reading: {} }).reading).toBeNull();
});

test("a live list keeps each item in its place", () => {
  const after = (...lists) =>
    lists
      .map((ids) => [...ids].map((id) => ({ id })))
      .reduce(steadyList, [])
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
  ].map(([minutes, increment]) => clockChoice({ minutes, increment }));
  expect(choices).toEqual(["", "1", "custom"]);
});

const turn = (game_id, more) => ({
  kind: "your_turn",
  game_id,
  opponent: { kind: "guest" },
  clock: null,
  days_per_move: 3,
  urgent: false,
  ...more,
});
const listing = (...items) => ({ type: "inbox", items, sent: [], answers: [] });
const at = (id, watching) => ({ type: "show", shown: { id, watching, playingTimed: false } });
const waiting = (...events) => events.reduce(inbox.update, inbox.EMPTY);

test("the inbox counts neither the game on show, nor open challenges, nor kinds that it does not know", () => {
  const all = { ...listing(turn("a"), turn("b"), { kind: "postcard" }), sent: [{ id: "c" }] };
  const summary = (state) => [inbox.waitingCount(state), inbox.nextGame(state)];
  expect(summary(waiting(all))).toEqual([2, "a"]);
  expect(summary(waiting(all, at("a", true)))).toEqual([1, "b"]);
  expect(summary(waiting(all, at("a", false)))).toEqual([2, "a"]);
});

test("a call lasts until its game leaves the inbox, is opened, or is put away", () => {
  const [summon, timed, hush] = [
    { type: "summon", id: "a" },
    listing(turn("a", { clock: {} })),
    { type: "hush", id: "a" },
  ];
  const called = (...events) => inbox.callingGame(waiting(...events))?.id;
  const inTournament = listing(turn("a", { days_per_move: null }));
  for (const events of [[summon, listing()], [timed], [inTournament], [timed, hush, summon]])
    expect(called(...events)).toBe("a");
  for (const events of [
    [listing(turn("a"))],
    [summon, timed, listing()],
    [timed, summon, listing()],
    [summon, { type: "lapse", id: "a" }],
    [summon, at("a", true), at("b", true)],
    [timed, hush],
  ])
    expect(called(...events)).toBeUndefined();
});

test("news is what a later inbox adds, and a deadline that has come near", () => {
  const news = (before, event) => inbox.arrivals(before, inbox.update(before, event)).map(({ id }) => id);
  const one = waiting(listing(turn("a")));
  expect(news(inbox.EMPTY, listing(turn("a")))).toEqual([]);
  expect(news(one, listing(turn("b"), turn("a")))).toEqual(["b"]);
  expect(news(one, listing(turn("a", { urgent: true })))).toEqual(["a"]);
  expect([inbox.isUrgent(one), inbox.isUrgent(waiting(listing(turn("a", { urgent: true }))))]).toEqual([
    false,
    true,
  ]);
});

test("a slow game's time runs down, and each move starts it afresh", () => {
  const due = { type: "deadline", game_id: "g", at: 0, days_per_move: 1, left_ms: 5000, warning_ms: 3000 };
  const left = (...events) => game.slowTime(follow("fox", snapshot(), due, ...events));
  expect(left()).toEqual({ ms: 5000, isShort: false });
  expect(left({ type: "tick", at: 2000 })).toEqual({ ms: 3000, isShort: true });
  expect(left({ ...moved(1, 1), at: 2000 })).toEqual({ ms: 86_400_000, isShort: false });
});

test("the answer to an earlier search is not shown for a later one", () => {
  const found = (query) => ({ type: "found", query, contacts: [{ id: query }] });
  const shown = (...events) =>
    events.reduce(people.update, people.initialState("a")).found?.places[0].item.id;
  expect(shown(found("a"))).toBe("a");
  expect(shown({ type: "typed", query: "ab" }, found("a"))).toBeUndefined();
  expect(shown(found("a"), { type: "typed", query: " " })).toBeUndefined();
});

test("a tournament's game cannot wait, and its duel can end after one game", () => {
  const joined = { type: "in_tournament", game_id: "g", tournament_id: "t", at: 0 };
  const result = { winner: "gangster", reason: "abandoned" };
  const ended = { type: "ended", game_id: "g", at: 0, result };
  const scored = (id) => ({
    type: "entrant",
    entrant: { tournament: { id }, pairing: { game_ids: ["g"], points: [2, 0] } },
  });
  expect(game.isTimed(follow("fox", snapshot()))).toBe(false);
  expect(game.isTimed(follow("fox", snapshot(), joined))).toBe(true);
  expect(game.endsPairing(follow("fox", snapshot(), joined, ended))).toBe(false);
  expect(game.endsPairing(follow("fox", snapshot(), joined, ended, scored("another")))).toBe(false);
  expect(game.endsPairing(follow("fox", snapshot(), joined, ended, scored("t")))).toBe(true);
  expect(game.endsPairing(follow("fox", snapshot({ result }), joined))).toBe(true);
  expect(game.endsPairing(follow("fox", snapshot({ result, next_game_id: "n" }), joined))).toBe(false);
});

test("an entrant's part follows from their state, their latest pairing and the round", () => {
  const partOf = (state, pairing, changes) =>
    tournament.situationOf({
      player_id: "fox",
      tournament: { status: "running", system: "swiss", round: 2, pairs_more: true, ...changes },
      standing: state && { state },
      pairing: pairing && { round: 2, players: [{}, {}], game_ids: [], points: null, ...pairing },
    });
  const bye = { players: [{}], points: [1] };
  expect(partOf(null)).toBe("stranger");
  expect(partOf("active", null, { status: "open" })).toBe("early");
  expect(partOf("paused", { game_ids: ["g"] })).toBe("playing");
  expect(partOf("paused", { points: [0, 2] })).toBe("paused");
  expect(partOf("removed", { game_ids: ["g"] })).toBe("removed");
  expect(partOf("active", { waiting_for: ["fox"] })).toBe("busy");
  expect(partOf("active", { waiting_for: ["hare"] })).toBe("awaiting");
  expect(partOf("active", bye)).toBe("bye");
  expect(partOf("active", { points: [1, 1] })).toBe("between");
  expect(partOf("active", null)).toBe("late");
  expect(partOf("active", {}, { on_paper: true })).toBe("paper");
  expect(partOf("active", { points: [1, 1] }, { pairs_more: false })).toBe("done");
  expect(partOf("active", { points: [1, 1] }, { system: "arena", pairs_more: false })).toBe("done");
  expect(partOf("active", { points: [1, 1] }, { system: "arena" })).toBe("seeking");
  expect(partOf("active", bye, { status: "finished" })).toBe("finished");
});

test("a countdown goes by the server's time, and not by the device's", () => {
  const at = (second) => `2001-01-01T00:00:${second}Z`;
  const upcoming = (status, times) => tournament.upcoming({ status, now: at(10), ...times });
  expect(upcoming("open", { starts_at: at(40) })).toEqual({ what: "start", ms: 30_000 });
  expect(upcoming("running", { starts_at: at(10), next_round_at: at(20) })).toEqual({
    what: "round",
    ms: 10_000,
  });
  const arena = { system: "arena", next_round_at: at(12), ends_at: at(15) };
  expect(upcoming("running", arena)).toEqual({ what: "end", ms: 5000 });
  expect(upcoming("running", { ...arena, paused_at: at("07") })).toEqual({ what: "end", ms: 8000 });
  expect(upcoming("finished", arena)).toBeNull();
});

test("what was filled in for another system is no part of a tournament's terms", () => {
  const terms = (system) => termsOf({ ...FOR_A_CLASS, system, rounds: "5", rated: true });
  expect(terms("swiss")).toMatchObject({ rounds: 5, minutes: undefined, rated: true, private: true });
  expect(terms("round_robin")).toMatchObject({ rounds: undefined, minutes: undefined, rated: true });
  expect(terms("arena")).toMatchObject({ rounds: undefined, minutes: 30, rated: false });
  const paper = termsOf({ ...FOR_A_CLASS, paper: true, rated: true, bots: true, start: "2030-01-01T10:00" });
  expect(paper).toMatchObject({
    on_paper: true,
    clock: null,
    rated: false,
    bots: false,
    starts_at: undefined,
  });
});
