// The list of a round's duels on a tournament's page.

import { errorText, load } from "../core/actions.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { loadStatus } from "../parts/buttons.js";
import { section, softNote } from "../parts/sections.js";
import { correctResult, getAllPairings } from "./api.js";
import { duelButton, scoreButtons } from "./duel.js";
import { markTag } from "./marks.js";
import { pager } from "./pager.js";
import { currentPairings } from "./state.js";
import { gameLinks } from "./tables.js";
import { refreshWatched } from "./watch.js";
import { scoreText } from "./words.js";

/**
 * @typedef {object} Rounds
 * @property {Tournament} tournament
 * @property {boolean} organiser
 * @property {number} earlierRound The earlier round that the reader has turned to, or 0.
 * @property {{round: number, pairings: Pairing[]} | null} loaded The pairings of a round that was asked for.
 */

/**
 * The round whose pairings must be asked for, or 0 if the socket brings them. It brings only each player's
 * latest, and on paper that need not be in the latest round.
 * @param {Rounds} rounds
 */
const roundToLoad = ({ tournament, earlierRound }) =>
  earlierRound || (tournament.on_paper ? tournament.round : 0);

/**
 * Keeps `loaded` up to date.
 * @template {Rounds} S
 * @template E
 * @param {import("../core/store.js").Store<S, E>} store
 * @param {(changes: Partial<Rounds>) => void} set
 */
export function followRounds(store, set) {
  store.watch((before) => {
    const { id, revision, on_paper } = store.state.tournament;
    const round = roundToLoad(store.state);
    const mayDiffer = on_paper
      ? store.state.tournament !== before.tournament
      : revision !== before.tournament.revision;
    if (!round || (round === roundToLoad(before) && !mayDiffer)) return;
    load(
      "round",
      () => getAllPairings(id, { round }),
      (pairings) => set({ loaded: { round, pairings } }),
    );
  });
}

/** @param {Rounds} rounds @param {Pairing} pairing */
function duelRow({ tournament, organiser }, pairing) {
  const { number, players, points, missing = [] } = pairing;
  const [one, other] = players.map((player) => [
    h("bdi", {}, playerName(player)),
    missing.includes(player.id) && h("small", { class: "tag" }, t("entrant-missing")),
  ]);
  const enter = (/** @type {number[]} */ points) =>
    correctResult(tournament.id, { pairing: number, points }).then(refreshWatched);
  return h(
    "li",
    { key: number },
    h(
      "span",
      { class: "duellists" },
      one,
      !other && h("span", { class: "soft" }, t("no-opponent")),
      h("strong", {}, points ? scoreText(points) : "–"),
      other,
      markTag(pairing),
    ),
    gameLinks(pairing),
    organiser && duelButton(tournament, pairing),
    organiser && tournament.on_paper && other && scoreButtons(pairing, enter, { name: `score ${number}` }),
  );
}

/** @param {Rounds} rounds @param {(changes: Partial<Rounds>) => void} set */
export function duelsSection(rounds, set) {
  const { tournament, loaded } = rounds;
  const isArena = tournament.system === "arena";
  if (!tournament.round || (isArena && tournament.status === "finished")) return null;
  const round = roundToLoad(rounds);
  const asked = loaded?.round === round ? loaded.pairings : undefined;
  const rows = (round ? asked : currentPairings(tournament))?.map((pairing) => duelRow(rounds, pairing));
  const shown = rounds.earlierRound || tournament.round;
  const turn = (/** @type {number} */ page) =>
    set({ earlierRound: page + 1 < tournament.round ? page + 1 : 0 });
  return section(
    isArena ? "arena-duels" : "round-duels",
    !isArena && pager(shown - 1, tournament.round, turn, t("column-round", { round: shown })),
    rows && (rows.length ? h("ul", { class: "rows duel-list" }, rows) : softNote("no-duels")),
    (!rows || errorText("round")) && loadStatus("round", "loading"),
  );
}
