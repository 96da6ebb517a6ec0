// The display: a bar, the scene that is on, and a line under it.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { tournamentPath } from "../tournament/api.js";
import { countdown } from "../tournament/countdown.js";
import { fittedName } from "../tournament/names.js";
import { pager } from "../tournament/pager.js";
import { placesExplained } from "../tournament/places.js";
import { enterAllButton } from "../tournament/roster.js";
import { clocksButton, missingLine, startButton } from "../tournament/running.js";
import { MOST_ROWS } from "../tournament/state.js";
import { codeText, progressText, tournamentTermsText } from "../tournament/words.js";
import { boardsScene } from "./boards.js";
import { fullScreenButton, lockButton } from "./controls.js";
import { entryScene, wayIn, withoutScheme } from "./entry.js";
import { leaders } from "./leaders.js";
import { questionStage } from "./question-view.js";
import { resultsScene } from "./results.js";
import { byesOf, DUELS_PER_PAGE, isBreak, pageCount, sceneOf } from "./state.js";

/** @typedef {import("./state.js").DisplayState} DisplayState */
/** @typedef {import("./state.js").Scene} Scene */
/** @typedef {import("./boards.js").Send} Send */
/**
 * What the view's buttons do.
 * @typedef {{send: Send, turnRows: (offset: number) => void}
 *   & ReturnType<typeof import("./question.js").runQuestions>} Actions
 */

const ARENA_LEADERS = 5;

/**
 * How far the tournament has come, and what it will do by itself.
 * @param {Tournament} tournament
 */
function progressLine(tournament) {
  const { status, system, round, rounds } = tournament;
  const due = countdown(tournament);
  if (status === "open") return due || tournamentTermsText(tournament);
  if (system === "arena") return due || progressText(tournament);
  return isBreak(tournament) ? due || t("display-round-over", { round, rounds }) : progressText(tournament);
}

/**
 * @param {DisplayState} state
 * @param {Scene} scene
 * @param {Send} send
 */
function bar(state, scene, send) {
  const { tournament, address } = state;
  const { id, name, status, round, can_enter } = tournament;
  /** @param {Scene} wanted @param {{words?: View, style?: string}} [options] */
  const tab = (wanted, options) =>
    button(`display-${wanted}`, () => send({ type: "choose", scene: wanted }), {
      ...options,
      pressed: scene === wanted,
    });
  const code = wayIn(state)?.code;
  const joining = [withoutScheme(address.join), " ", code && h("b", { translate: "no" }, codeText(code))];
  return h(
    "div",
    { class: "screen-bar" },
    h("h1", {}, h("a", { href: url(tournamentPath(id)) }, h("bdi", {}, name))),
    h("p", {}, progressLine(tournament)),
    round > 0 && [
      status === "running" &&
        (can_enter || state.organiser) &&
        tab("entry", { words: joining, style: "late" }),
      h("div", { class: "row" }, tab("boards"), tab("table"), tab("results")),
    ],
    state.organiser && clocksButton(tournament),
    fullScreenButton(),
  );
}

/**
 * Who has no board, or in an arena who is ahead.
 * @param {Tournament} tournament
 */
function footnote(tournament) {
  const { system, standings, players, playing } = tournament;
  if (system === "arena") {
    const ahead = standings.slice(0, ARENA_LEADERS).filter(({ points }) => points);
    return [
      playing > DUELS_PER_PAGE && h("span", {}, t("display-top-duels", { count: DUELS_PER_PAGE, playing })),
      ahead.map(({ rank, player, points }) =>
        h("span", {}, `${rank}. `, fittedName(player), ": ", h("b", {}, points)),
      ),
    ];
  }
  return [
    byesOf(tournament).map(({ players }) =>
      h("span", {}, t("display-bye"), " ", h("b", {}, fittedName(players[0]))),
    ),
    players > MOST_ROWS && h("span", {}, t("display-top-boards", { count: MOST_ROWS })),
  ];
}

/**
 * What comes next, if it is for this reader to press.
 * @param {DisplayState} state
 */
function nextStep({ tournament, organiser }) {
  const { status, can_start, round, pairs_more, paused_at } = tournament;
  // A tournament is still running for a moment after its last round.
  const hasNextRound = status === "open" || (isBreak(tournament) && pairs_more);
  if (!organiser || !hasNextRound) return null;
  return [
    !can_start &&
      !paused_at &&
      h("p", { class: "soft" }, t(status === "open" ? "display-too-few" : "error-too_few_players")),
    startButton(tournament, { style: "primary start", sudden: round > 0 }),
  ];
}

/** @param {DisplayState} state @param {Actions} actions */
export function displayView(state, actions) {
  const { tournament, organiser, enlarged, asked, found } = state;
  if (asked) return questionStage(asked, found?.items.length ?? 0, actions);
  const { send } = actions;
  const scene = sceneOf(state);
  const foot = (/** @type {View[]} */ ...parts) => h("div", { class: "screen-foot" }, parts, nextStep(state));
  const turn = (/** @type {number} */ page) => send({ type: "turn", page });
  // A board on the wall says whom it waits for.
  const hasHiddenBoards = pageCount(tournament) > 1 || tournament.playing > state.places.length;
  const scenes = {
    entry: () => entryScene(state, foot(organiser && [lockButton(tournament), enterAllButton(state)])),
    boards: () => [
      boardsScene(state, send),
      foot(
        h("p", { class: classes("footnote", tournament.system) }, footnote(tournament)),
        organiser && hasHiddenBoards && missingLine(tournament),
        !enlarged && pager(state.page, pageCount(tournament), turn),
      ),
    ],
    table: () => [leaders(tournament), foot(placesExplained(tournament))],
    results: () => resultsScene(state, actions),
  };
  return h(
    "div",
    { class: classes("display", scene !== "results" && "filling", tournament.paused_at && "is-stopped") },
    bar(state, scene, send),
    tournament.paused_at && h("p", { class: "stopped", role: "status" }, t("clocks-stopped")),
    h("div", { key: scene, class: `scene scene-${scene}` }, scenes[scene]()),
  );
}
