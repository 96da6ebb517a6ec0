// Puzzles without a clock, today's among them: find the one room that wins, and then win.

import { dropWork, errorText, isPending, load } from "../core/actions.js";
import { pushAddress, setAddress } from "../core/address.js";
import { call, refusalCode } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { ensurePlayer } from "../core/identity.js";
import { notify } from "../core/notices.js";
import { remembered, setCookie } from "../core/storage.js";
import { Store } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button } from "../parts/buttons.js";
import { boardOptions, callout, stage } from "../parts/stage.js";
import { filterFields } from "../solo/filter.js";
import { progressFigures, uploadSolvedPuzzles } from "../solo/progress.js";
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
import { modeLinks } from "./modes.js";
import { goalTitle, howToWinText, pose } from "./posing.js";
import { getDailyCard, goalText, tellServerOfClock } from "./today.js";

/** @typedef {Schemas["PuzzleCard"]} Card */
/** @typedef {import("../solo/puzzle.js").Solving<Card>} Solving */
/** @typedef {import("../solo/solving.js").SolvingStore<Card>} TrainingStore */

const [grade, role, theme] = ["grade", "puzzle-role", "puzzle-theme"].map((name) => remembered(name, ""));
const storedFilter = () =>
  /** @type {import("../solo/filter.js").PuzzleFilter} */ ({
    grade: grade.get(),
    role: role.get(),
    theme: theme.get(),
  });

/** Copies the stored filter into a cookie, so that the server can put a puzzle that fits into the page. */
function tellServerOfFilter() {
  const chosen = Object.entries(storedFilter()).filter(([, value]) => value);
  const query = chosen.map(([name, value]) => `${name}=${value}`).join("&");
  setCookie("puzzles", query, query ? undefined : 0);
}

/**
 * Loads a puzzle's house. The card's change of rating is dropped, since it is from an earlier visit.
 * @param {Card} card
 */
async function prepare(card) {
  /** @type {Card} */
  const about = { ...card, rating_change: null };
  return { about, posed: await pose(card.puzzle) };
}

/**
 * The next puzzle for the stored filter. If none fits it, any puzzle will do, so that the page still opens.
 */
const getNextOrAny = () =>
  call("GET /puzzles/next", { query: storedFilter() }).catch((error) =>
    refusalCode(error) === "no_puzzle_fits" ? call("GET /puzzles/next") : Promise.reject(error),
  );

function loadFromAddress() {
  const id = pathId();
  if (!id) return getNextOrAny().then(prepare);
  if (id === "daily") return getDailyCard().then(prepare);
  return call("GET /puzzles/{id}/card", { path: { id } }).then(prepare);
}

/** @param {TrainingStore} store */
function next(store) {
  const query = { ...storedFilter(), leaving: store.state.about.puzzle.id };
  return load(
    "puzzle",
    () => call("GET /puzzles/next", { query }).then(prepare),
    (found) => {
      if (found.about.puzzle.id !== pathId()) pushAddress(`/puzzles/${found.about.puzzle.id}`);
      store.send({ type: "pose", ...found });
      scrollTo(0, 0);
    },
  );
}

/** @param {TrainingStore} store @param {import("../solo/filter.js").PuzzleFilter} wanted */
function choose(store, wanted) {
  grade.set(wanted.grade ?? "");
  role.set(wanted.role ?? "");
  theme.set(wanted.theme ?? "");
  tellServerOfFilter();
  next(store);
}

/**
 * Has the server judge `moves`, or without them show the solution.
 * @param {Card} about
 * @param {number[]} [moves]
 */
async function ask({ puzzle, solved, rating_change }, moves) {
  await ensurePlayer();
  tellServerOfClock();
  const path = { id: puzzle.id };
  const answer = moves
    ? await call("POST /puzzles/{id}/moves", { path, body: { moves } })
    : await call("POST /puzzles/{id}/solution", { path });
  return { answer, about: solved === null ? answer.card : { ...answer.card, rating_change } };
}

/** @param {Solving} state */
function words(state) {
  const { puzzle, solved, daily, progress } = state.about;
  // Today's puzzle has a first try of its own.
  const earlier = daily ? progress.daily_solved : solved;
  const repeatHint = t(earlier ? "puzzle-solved-before" : "puzzle-missed-before");
  const said = solvingCallout(state, earlier === null ? howToWinText(puzzle) : repeatHint);
  if (!state.line) return { ...said, title: goalText(puzzle) };
  return said.over && !earlier ? { ...said, text: `${said.text} ${t("puzzle-not-counted")}` } : said;
}

/**
 * Themes give the answer away, so they wait until the first try is over.
 * @param {Solving} state
 */
function facts({ posed, about: { puzzle, themes, solved } }) {
  const theme = (/** @type {string} */ name) =>
    h("p", {}, h("strong", {}, t(`theme-${name}`)), `. ${t(`theme-${name}-about`)}`);
  return h(
    "div",
    { class: "facts soft" },
    h("p", {}, `${posed.house.name} · ${t(`grade-${puzzle.grade}-one`)}`),
    solved !== null && themes.map(theme),
  );
}

/** @param {TrainingStore} store */
function view(store) {
  const { state } = store;
  const { about, line } = state;
  const isFinished = !!line && line.kind !== "refutation";
  const said = words(state);
  return stage({
    board: solvingBoard(store),
    seats: [modeLinks(about.daily ? "daily" : "training", about.progress.daily_solved)],
    desk: [
      callout({
        ...said,
        title: line ? said.title : goalTitle(about.puzzle),
        corner: said.over && !!about.rating_change && about.solved && streakNote(about.progress),
        text: errorText("puzzle") ? h("span", { class: "refusal" }, errorText("puzzle")) : said.text,
        slots: [
          retryButton(store),
          solutionButton(store, () => ask(about)),
          button("next-puzzle", () => next(store), { name: "puzzle", style: isFinished ? "primary" : "" }),
        ],
      }),
      lineToolbar(store),
    ],
    more: [
      progressFigures(about),
      lineWalls(store),
      facts(state),
      filterFields(storedFilter(), "grade-mine", (wanted) => choose(store, wanted)),
      boardOptions(),
      h(
        "div",
        { class: "row about" },
        h("a", { href: url("/teach") }, t("page-homework")),
        context.me?.kind !== "pupil" &&
          h("a", { href: url(`/homework/add?puzzle=${about.puzzle.id}`) }, t("page-assign")),
      ),
    ],
  });
}

/** @param {Schemas["PuzzleProgress"]} progress */
const streakNote = ({ streak }) => streak > 1 && h("strong", {}, t("puzzle-streak", { count: streak }));

export async function openTraining() {
  // The cookie may have lapsed, or be that of somebody else who uses this browser.
  tellServerOfFilter();
  await uploadSolvedPuzzles().catch(() => notify(t("carry-over-later")));
  const first = await mustLoad(loadFromAddress);
  /** @type {TrainingStore} */
  const store = new Store(initialState(first.posed, first.about), update);
  store.show(() => view(store));
  runSolving(
    store,
    ({ about }, moves) => ask(about, moves),
    (state) => `${words(state).title}. ${words(state).text}`,
  );
  const showTitle = () => setTitle(t("puzzle-task", store.state.about.puzzle));
  store.watch(showTitle);
  // The error of a failed "Next puzzle" goes as soon as the reader does something else.
  store.watch(() => {
    if (!isPending("puzzle")) dropWork("puzzle");
  });
  showTitle();
  // The address of the daily puzzle is kept, so that a bookmark opens each day's.
  if (pathId() !== "daily") setAddress(`/puzzles/${first.about.puzzle.id}`);
  addEventListener("popstate", () =>
    load("puzzle", loadFromAddress, (found) => store.send({ type: "pose", ...found })),
  );
}
