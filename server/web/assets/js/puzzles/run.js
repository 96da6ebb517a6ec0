// The three-minute run. The server keeps the time and the score, and each of its answers has the next puzzle.

import { dropWork, errorText, isPending, load, requestRedraw } from "../core/actions.js";
import { reload } from "../core/address.js";
import { call, getHouse, refusalCode } from "../core/api.js";
import { ensurePlayer } from "../core/identity.js";
import { announce } from "../core/notices.js";
import { Store, simpleStore } from "../core/store.js";
import { firstAnswersTime } from "../core/time.js";
import { setTitle } from "../core/title.js";
import { classes, h } from "../core/view.js";
import { clockFace, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, icon } from "../parts/buttons.js";
import { playSound } from "../parts/sounds.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { initialState, update } from "../solo/puzzle.js";
import { runSolving, solvingBoard } from "../solo/solving.js";
import { goalTitle, howToWinText, pose } from "./posing.js";
import { isRecord, restView, resultText } from "./run-result.js";
import { goalText, TICK, tellServerOfClock } from "./today.js";

/** @typedef {Schemas["PuzzleRun"]} Run */
/**
 * @typedef {object} Running
 * @property {Schemas["Puzzle"]} puzzle The one on the board. Once it is done, `run` has the next.
 * @property {Run} run
 * @property {number} endsAt When the time is up, by `performance.now`.
 */
/** @typedef {import("../solo/solving.js").SolvingStore<Running>} RunStore */

/** How long a finished puzzle stays on the board: just enough to see how it went. */
const LINGER_MS = { won: 450, refutation: 700, solution: 0 };
const PACE = { replyMs: 150, cheer: () => playSound("right") };
const HURRY_MS = 20_000;

/**
 * Ends whatever the page is showing.
 * @type {(() => void) | undefined}
 */
let leaveScreen;

export async function openRun() {
  setTitle(t("run-title"));
  const { run } = await mustLoad(() => call("GET /puzzles/run"));
  const puzzle = run?.puzzle;
  if (puzzle) showRunning(await mustLoad(() => prepare(run, puzzle, firstAnswersTime() + run.ms_left)));
  else showRest(run, false);
}

/**
 * Fetches the puzzle's house, and starts on the later ones, so that no puzzle waits for its house.
 * @param {Run} run
 * @param {Schemas["Puzzle"]} puzzle
 * @param {number} endsAt
 */
async function prepare(run, puzzle, endsAt) {
  for (const id of run.house_ids) getHouse(id).catch(() => {});
  return { posed: await pose(puzzle), about: { puzzle, run, endsAt } };
}

/**
 * When the run ends, for an answer that has just come.
 * @param {Run} run
 */
const endOf = (run) => performance.now() + run.ms_left;

async function start() {
  await ensurePlayer();
  tellServerOfClock();
  const run = await call("POST /puzzles/run");
  const { puzzle } = run;
  const endsAt = endOf(run);
  if (puzzle) showRunning(await mustLoad(() => prepare(run, puzzle, endsAt)));
  else showRest(run, true);
}

/**
 * @param {Run | null} run
 * @param {boolean} hasJustEnded
 */
function showRest(run, hasJustEnded) {
  leaveScreen?.();
  const store = simpleStore({});
  leaveScreen = () => store.scope.end();
  store.show(() => restView(run, hasJustEnded, start));
  if (!run || !hasJustEnded) return;
  scrollTo(0, 0);
  playSound(isRecord(run) ? "won" : "star");
  announce(resultText(run));
}

/** @param {Awaited<ReturnType<typeof prepare>>} first */
function showRunning({ posed, about }) {
  leaveScreen?.();
  /** @type {RunStore} */
  const store = new Store(initialState(posed, about), update);
  let isShown = true;
  leaveScreen = () => {
    isShown = false;
    dropWork("run");
    dropWork("attempt");
    store.scope.end();
  };

  /** Goes on to the run's present puzzle, or to its result. @param {Run} run @param {number} endsAt */
  function goOn(run, endsAt) {
    const { puzzle } = run;
    if (!isShown) return;
    if (!puzzle) return showRest(run, true);
    const { about, line } = store.state;
    if (puzzle.id === about.puzzle.id && !line)
      return store.send({ type: "learn", about: { puzzle, run, endsAt } });
    load(
      "run",
      () => prepare(run, puzzle, endsAt),
      (found) => isShown && store.send({ type: "pose", ...found }),
    );
  }

  /** Asks the server how the run stands, unless a move's answer is about to say so. */
  function catchUp() {
    const asked = store.state;
    if (asked.attempt || asked.line || isPending("run")) return;
    load(
      "run",
      () => call("GET /puzzles/run"),
      ({ run }) => {
        if (!run) showRest(null, false);
        else if (store.state === asked) goOn(run, endOf(run));
      },
    );
  }

  const stop = async () => goOn(await call("POST /puzzles/run/stop"), 0);
  store.show(() => runningView(store, stop));
  scrollTo(0, 0);
  runSolving(store, ({ about }, moves) => judge(about, moves), spokenText, PACE);
  store.watch((before) => {
    const { line, about } = store.state;
    if (!line || before.line) return;
    // There is no time to play a line out. A win shows its last position, and a miss the wrong move.
    store.send({ type: "step", ply: line.kind === "won" ? line.moves.length : line.ply });
    store.scope.after(LINGER_MS[line.kind], () => goOn(about.run, about.endsAt));
  });
  let shownSeconds = 0;
  store.scope.every(200, () => {
    const seconds = secondsLeft(store.state.about);
    if (seconds !== shownSeconds) requestRedraw();
    shownSeconds = seconds;
    // A refusal that is for good, such as a ban's, is not asked for again.
    if (seconds === 0 && !errorText("run")) catchUp();
  });
  // A device's timer may stand still while it sleeps.
  store.scope.onVisible(catchUp);
}

/** @param {Running} about @param {number[]} moves */
async function judge(about, moves) {
  try {
    const answer = await call("POST /puzzles/run/moves", { body: { puzzle_id: about.puzzle.id, moves } });
    return { answer, about: { ...about, run: answer.run, endsAt: endOf(answer.run) } };
  } catch (error) {
    // Another tab has started a new run.
    if (refusalCode(error) === "stale_move") await reload();
    throw error;
  }
}

/** @param {Running} about */
const secondsLeft = ({ endsAt }) => Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));

/** @param {RunStore["state"]} state */
const spokenText = ({ line, about }) =>
  line ? t(line.kind === "won" ? "line-won" : "run-miss") : goalText(about.puzzle);

/** @param {RunStore} store @param {() => unknown} stop */
function runningView(store, stop) {
  const { about, line, moves } = store.state;
  const { run, puzzle } = about;
  const ms = secondsLeft(about) * 1000;
  const best = run.best_before > 0 && t("run-best", { count: run.best_before });
  const bar = h(
    "div",
    { class: "run-bar far" },
    h(
      "span",
      { class: "run-score" },
      icon(TICK),
      h("span", { class: "unseen" }, t("progress-solved")),
      run.score,
    ),
    h("span", { class: "soft" }, best),
    h("span", { class: classes("clock", ms <= HURRY_MS && "hurry"), role: "timer" }, clockFace(ms, false)),
  );
  const hint = moves.length ? t("puzzle-right") : howToWinText(puzzle);
  const verdict = line && (line.kind === "won" ? "run-hit" : "run-miss");
  return stage({
    board: solvingBoard(store),
    seats: [bar],
    desk: h(
      "div",
      { class: classes("run-desk", verdict) },
      callout({
        title: line ? spokenText(store.state) : goalTitle(puzzle),
        text: errorText("attempt") || errorText("run") || (verdict ? t(`${verdict}-about`) : hint),
        role: puzzle.role,
        outcome: verdict === "run-miss" ? "lost" : undefined,
      }),
    ),
    more: [h("div", { class: "row" }, button("run-stop", stop)), boardOptions()],
  });
}
