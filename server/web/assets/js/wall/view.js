// The big screen: a bar, the scene that is on, and a line under it.

import { url } from "../core/context.js";
import { h } from "../core/view.js";
import { clockFace, dueText, playerName, t } from "../core/words.js";
import { button, linkButton } from "../parts/buttons.js";
import { tournamentPath } from "../tournament/api.js";
import { codeText, termsText } from "../tournament/words.js";
import { boardsScene } from "./boards.js";
import { fullScreenButton, lockButton, pager, startButton } from "./controls.js";
import { entryScene, typed } from "./entry.js";
import { leaders, podium } from "./leaders.js";
import { byesOf, isBreak, pageCount, ROWS, sceneOf, timeUntil } from "./state.js";

/** @typedef {import("./state.js").Screen} Screen */
/** @typedef {import("./state.js").Scene} Scene */
/** @typedef {import("./boards.js").Send} Send */

const HOUR_MS = 3_600_000;
const ARENA_LEADERS = 5;

/** How far the tournament has come. @param {Screen} state */
function progressText(state) {
  const { status, round, rounds, starts_at, next_round_at, ends_at } = state.tournament;
  const left = (/** @type {string} */ time) => clockFace(timeUntil(state, time) + 999, false);
  if (status === "finished") return t("tournament-finished");
  const start = next_round_at ?? (status === "open" && starts_at);
  if (start && timeUntil(state, start) > HOUR_MS) return t("wall-starts-at", { date: dueText(start) });
  if (start) return t("wall-starts-in", { round: round + 1, time: left(start) });
  if (status === "open") return termsText(state.tournament);
  if (ends_at)
    return timeUntil(state, ends_at) ? t("wall-time-left", { time: left(ends_at) }) : t("wall-last-duels");
  return t(isBreak(state.tournament) ? "wall-round-over" : "round-number", { round, rounds });
}

/** @param {Screen} state @param {Scene} scene @param {Send} send */
function bar(state, scene, send) {
  const { kind, tournament, address } = state;
  const { id, name, status, round, code, can_enter } = tournament;
  /** @param {Scene} wanted @param {View} [words] @param {string} [style] */
  const tab = (wanted, words, style) =>
    button(`wall-${wanted}`, () => send({ type: "choose", scene: scene === wanted ? null : wanted }), {
      words,
      style,
      pressed: scene === wanted,
    });
  const wayIn = [typed(address.join), " ", h("b", { translate: "no" }, codeText(code))];
  return h(
    "div",
    { class: "screen-bar" },
    h("h1", {}, h("a", { href: url(tournamentPath(id)) }, h("bdi", {}, name))),
    h("p", {}, progressText(state)),
    round > 0 && [
      kind === "projector" &&
        status === "running" &&
        (can_enter || state.organiser) &&
        tab("entry", wayIn, "late"),
      tab("boards"),
      tab("table"),
    ],
    fullScreenButton(),
  );
}

/** Who has no board, or in an arena who is ahead. @param {Tournament} tournament */
function footnote(tournament) {
  const { system, standings, players } = tournament;
  const named = (/** @type {Player} */ player) => h("bdi", {}, playerName(player));
  if (system === "arena") {
    const ahead = standings.slice(0, ARENA_LEADERS).filter(({ points }) => points);
    return ahead.map(({ rank, player, points }) =>
      h("span", {}, `${rank}. `, named(player), " ", h("b", {}, points)),
    );
  }
  return [
    byesOf(tournament).map(({ players }) => h("span", {}, t("wall-bye"), " ", h("b", {}, named(players[0])))),
    players > ROWS && h("span", {}, t("wall-top-boards", { count: ROWS })),
  ];
}

/** What comes next, if it is for this reader to press. @param {Screen} state */
function nextStep({ tournament, organiser }) {
  const { id, status, can_start, round, rounds } = tournament;
  if (status === "finished")
    return linkButton("projector-results", tournamentPath(id, "results"), "primary start");
  // A tournament is still running for a moment after its last round.
  const hasNextRound = status === "open" || (isBreak(tournament) && round !== rounds);
  if (!organiser || !hasNextRound) return null;
  return [
    !can_start &&
      h("p", { class: "soft" }, t(status === "open" ? "projector-too-few" : "error-too_few_players")),
    startButton(tournament),
  ];
}

/** @param {Screen} state @param {Send} send */
export function screenView(state, send) {
  const [{ tournament, organiser, enlarged }, scene] = [state, sceneOf(state)];
  const foot = (/** @type {View[]} */ ...parts) => h("div", { class: "screen-foot" }, parts, nextStep(state));
  const turn = (/** @type {number} */ page) => send({ type: "turn", page });
  const scenes = {
    entry: () => entryScene(state, foot(organiser && lockButton(tournament))),
    boards: () => [
      boardsScene(state, send),
      foot(
        h("p", { class: "footnote" }, footnote(tournament)),
        !enlarged && pager(state.page, pageCount(tournament), turn),
      ),
    ],
    table: () => [leaders(tournament), foot()],
    podium: () => [podium(tournament.standings), foot()],
  };
  return h(
    "div",
    { class: "big-screen" },
    bar(state, scene, send),
    h("div", { key: scene, class: `scene scene-${scene}` }, scenes[scene]()),
  );
}
