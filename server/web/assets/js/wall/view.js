// The big screen: a bar, the scene that is on, and a line under it.

import { url } from "../core/context.js";
import { classes, h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { tournamentPath } from "../tournament/api.js";
import { countdown } from "../tournament/countdown.js";
import { startButton } from "../tournament/start.js";
import { codeText, progressText, tournamentTermsText } from "../tournament/words.js";
import { boardsScene } from "./boards.js";
import { fullScreenButton, lockButton, pager } from "./controls.js";
import { entryScene, withoutScheme } from "./entry.js";
import { leaders, podium, tieBreakNote } from "./leaders.js";
import { byesOf, DUELS_PER_PAGE, isBreak, MOST_ROWS, pageCount, sceneOf } from "./state.js";

/** @typedef {import("./state.js").ScreenState} ScreenState */
/** @typedef {import("./state.js").Scene} Scene */
/** @typedef {import("./boards.js").Send} Send */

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
  return isBreak(tournament) ? due || t("wall-round-over", { round, rounds }) : progressText(tournament);
}

/**
 * @param {ScreenState} state
 * @param {Scene} scene
 * @param {Send} send
 */
function bar(state, scene, send) {
  const { kind, tournament, address } = state;
  const { id, name, status, round, code, can_enter } = tournament;
  /** @param {Scene} wanted @param {{words?: View, style?: string}} [options] */
  const tab = (wanted, options) =>
    button(`wall-${wanted}`, () => send({ type: "choose", scene: wanted }), {
      ...options,
      pressed: scene === wanted,
    });
  const wayIn = [withoutScheme(address.join), " ", h("b", { translate: "no" }, codeText(code))];
  return h(
    "div",
    { class: "screen-bar" },
    h("h1", {}, h("a", { href: url(tournamentPath(id)) }, h("bdi", {}, name))),
    h("p", {}, progressLine(tournament)),
    round > 0 && [
      kind === "projector" &&
        status === "running" &&
        (can_enter || state.organiser) &&
        tab("entry", { words: wayIn, style: "late" }),
      tab("boards"),
      tab("table"),
      status === "finished" && tab("podium"),
    ],
    fullScreenButton(),
  );
}

/**
 * Who has no board, or in an arena who is ahead.
 * @param {Tournament} tournament
 */
function footnote(tournament) {
  const { system, standings, players, playing } = tournament;
  const named = (/** @type {Player} */ player) => h("bdi", {}, playerName(player));
  if (system === "arena") {
    const ahead = standings.slice(0, ARENA_LEADERS).filter(({ points }) => points);
    return [
      playing > DUELS_PER_PAGE && h("span", {}, t("wall-top-duels", { count: DUELS_PER_PAGE, playing })),
      ahead.map(({ rank, player, points }) =>
        h("span", {}, `${rank}. `, named(player), ": ", h("b", {}, points)),
      ),
    ];
  }
  return [
    byesOf(tournament).map(({ players }) => h("span", {}, t("wall-bye"), " ", h("b", {}, named(players[0])))),
    players > MOST_ROWS && h("span", {}, t("wall-top-boards", { count: MOST_ROWS })),
  ];
}

/**
 * What comes next, if it is for this reader to press.
 * @param {ScreenState} state
 */
function nextStep({ tournament, organiser }) {
  const { id, status, can_start, round, rounds } = tournament;
  if (status === "finished") {
    return linkButton("projector-results", tournamentPath(id, "results"), "primary start");
  }
  // A tournament is still running for a moment after its last round.
  const hasNextRound = status === "open" || (isBreak(tournament) && round !== rounds);
  if (!organiser || !hasNextRound) return null;
  return [
    !can_start &&
      h("p", { class: "soft" }, t(status === "open" ? "projector-too-few" : "error-too_few_players")),
    startButton(tournament, { style: "primary start", sudden: round > 0 }),
  ];
}

/** @param {ScreenState} state @param {Send} send */
export function screenView(state, send) {
  const { tournament, organiser, enlarged } = state;
  const scene = sceneOf(state);
  const foot = (/** @type {View[]} */ ...parts) => h("div", { class: "screen-foot" }, parts, nextStep(state));
  const turn = (/** @type {number} */ page) => send({ type: "turn", page });
  const scenes = {
    entry: () => entryScene(state, foot(organiser && lockButton(tournament))),
    boards: () => [
      boardsScene(state, send),
      foot(
        h("p", { class: classes("footnote", tournament.system) }, footnote(tournament)),
        !enlarged && pager(state.page, pageCount(tournament), turn),
      ),
    ],
    table: () => [leaders(tournament), foot()],
    podium: () => [podium(tournament.standings), tieBreakNote(tournament), foot()],
  };
  return h(
    "div",
    { class: "big-screen" },
    bar(state, scene, send),
    h("div", { key: scene, class: `scene scene-${scene}` }, scenes[scene]()),
  );
}
