// The dialog in which an organiser decides a duel, corrects its result or has it played again.

import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { correctResult, giveRuling, removePairing, replayDuel } from "./api.js";
import { markTag } from "./marks.js";
import { fittedName } from "./names.js";
import { liveGameId } from "./state.js";
import { gameLinks } from "./tables.js";
import { refreshWatched } from "./watch.js";
import { scoreText } from "./words.js";

/**
 * Makes a button's handler, which closes the dialog and then does the work.
 * @typedef {(work: () => Promise<unknown>) => () => void} Choose
 */

// biome-ignore format: each line is a row of buttons.
const [TWO_GAMES, FEWER_GAMES, BYES] = [
  [[2, 0], [1, 1], [0, 2]],
  [[1, 0], [0, 0], [0, 1]],
  [[0], [1], [2]],
];

/**
 * A row with a button for each score. Under a score stands the name of whoever it puts ahead.
 * @param {Pick<Pairing, "players" | "points">} duel
 * @param {(points: number[]) => unknown} onScore
 * @param {{scores?: number[][], name?: string, off?: boolean}} options
 */
export function scoreButtons({ players, points }, onScore, { scores = TWO_GAMES, name = "score", off } = {}) {
  const [one, other] = players.map(playerName);
  const choice = (/** @type {number[]} */ score) => {
    const ahead = other && score[0] !== score[1] && players[score[0] > score[1] ? 0 : 1];
    return button("score", () => onScore(score), {
      name,
      off,
      words: [scoreText(score), ahead && h("small", {}, fittedName(ahead))],
      label: other && t("named-score", { one, other, score: scoreText(score) }),
      pressed: String(score) === String(points),
    });
  };
  return h("div", { class: "thirds" }, scores.map(choice));
}

/** @param {string} title @param {View[]} parts */
const group = (title, ...parts) =>
  h("div", { class: "stack tight", role: "group", "aria-label": title }, h("b", {}, title), parts);

/**
 * Ends the game that was in play when the dialog opened, even if another has begun since.
 * @param {TournamentSummary} tournament
 * @param {Pairing} pairing
 * @param {Choose} choose
 */
function rulings({ id, rated, system }, pairing, choose) {
  const rule = (/** @type {Player | null} */ winner) => choose(() => giveRuling(id, pairing, winner?.id));
  const award = (/** @type {Player} */ player) =>
    !rated &&
    liveGameId(pairing) &&
    button("award", rule(player), { words: t("award", { name: playerName(player) }) });
  const [one, other] = pairing.players;
  return group(
    t("ruling-title", { game: pairing.game_ids.length }),
    h("div", { class: "thirds" }, award(one), button("award-nobody", rule(null)), award(other)),
    h("small", { class: "soft" }, t("call-off-note", { system })),
  );
}

/** @param {TournamentSummary} tournament @param {Pairing} pairing @param {Choose} choose */
function forfeits({ id, status, on_paper }, { number, players, points: given, missing = [] }, choose) {
  /** @param {Player[]} absent */
  function forfeit(absent) {
    const points = players.map((player) => (absent.includes(player) ? 0 : 2));
    const isMissing = String(absent.map((player) => player.id).sort()) === String([...missing].sort());
    const work = () => correctResult(id, { pairing: number, points, forfeit: true });
    return button("forfeit", choose(work), {
      words: t("forfeit-of", { count: absent.length, name: playerName(absent[0]) }),
      style: isMissing ? "primary" : "",
    });
  }
  return group(
    t("forfeit-title", { pauses: status === "running" && !on_paper && !given }),
    h("div", { class: "thirds" }, [[players[0]], players, [players[1]]].map(forfeit)),
  );
}

/** @param {TournamentSummary} tournament @param {Pairing} pairing @param {Choose} choose */
function results({ id }, pairing, choose) {
  const set = (/** @type {number[]} */ points) =>
    choose(() => correctResult(id, { pairing: pairing.number, points }))();
  const rows = pairing.players.length > 1 ? [TWO_GAMES, FEWER_GAMES] : [BYES];
  return group(
    t("result-title", { count: pairing.players.length }),
    rows.map((scores) => scoreButtons(pairing, set, { scores })),
  );
}

/** @param {TournamentSummary} tournament @param {Pairing} pairing @param {Choose} choose */
function undoButton({ id, on_paper, status }, pairing, choose) {
  /** @param {string} key @param {() => Promise<unknown>} work */
  const asking = (key, work) =>
    button(
      key,
      choose(async () => (await confirm(t(`${key}-question`, { status }), t(key))) && work()),
      { style: "danger" },
    );
  if (on_paper) return asking("take-duel-back", () => removePairing(id, pairing.number));
  const hasBegun = pairing.players.length > 1 && !!(pairing.points || pairing.game_ids.length);
  return hasBegun && asking("replay-duel", () => replayDuel(id, pairing));
}

/** @param {TournamentSummary} tournament @param {Pairing} pairing */
export async function openDuelDialog(tournament, pairing) {
  const { rated, on_paper, system } = tournament;
  const { points, missing } = pairing;
  const [one, other] = pairing.players.map(playerName);
  /** @type {(() => Promise<unknown>) | undefined} */
  let chosen;
  await openDialog(other ? t("duel-title", { one, other }) : one, simpleStore({}), (_, close) => {
    /** @type {Choose} */
    const choose = (work) => () => {
      chosen = work;
      close();
    };
    const forfeiting = !rated && !!other && forfeits(tournament, pairing, choose);
    return h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        system !== "arena" && t("column-round", pairing),
        points && h("strong", {}, scoreText(points)),
        markTag(pairing),
        gameLinks(pairing),
      ),
      !!missing?.length && forfeiting,
      !points && !on_paper && rulings(tournament, pairing, choose),
      rated ? h("p", {}, t("error-bad_correction", { why: "rated" })) : results(tournament, pairing, choose),
      !missing?.length && forfeiting,
      h(
        "div",
        { class: "row spread" },
        h("div", {}, !rated && undoButton(tournament, pairing, choose)),
        h("button", { autofocus: true, onclick: () => close() }, t("cancel")),
      ),
    );
  });
  await chosen?.().finally(refreshWatched);
}

/**
 * The button that opens the dialog. A rated duel that is over has none.
 * @param {TournamentSummary} tournament
 * @param {Pairing} pairing
 * @param {{style?: string, onPress?: () => unknown}} options
 */
export function duelButton(tournament, pairing, { style = "link", onPress } = {}) {
  return button(
    pairing.points ? "correct-duel" : "decide-duel",
    onPress ?? (() => openDuelDialog(tournament, pairing)),
    { style, name: `duel ${pairing.number}`, off: tournament.rated && !!pairing.points },
  );
}
