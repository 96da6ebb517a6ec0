// The dialog in which an organiser enters duels that were played on paper by any two players.

import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { select } from "../parts/forms.js";
import { addPaperDuel, getTournament } from "./api.js";
import { scoreButtons } from "./duel.js";
import { refreshWatched } from "./watch.js";
import { scoreText } from "./words.js";

/** @param {Tournament} tournament */
const lastNumberOf = ({ pairings }) => pairings.at(-1)?.number ?? 0;

/**
 * It stays open for the next sheet of the pile.
 * @param {string} id
 */
export async function openPaperDuelDialog(id) {
  const tournament = await getTournament(id, { limit: 100 });
  const all = tournament.standings.map(({ player }) => player);
  while (all.length < tournament.players) {
    const { standings } = await getTournament(id, { offset: all.length, limit: 100 });
    if (!standings.length) break;
    all.push(...standings.map(({ player }) => player));
  }
  all.sort((a, b) => a.name.localeCompare(b.name, document.documentElement.lang, { numeric: true }));
  const store = simpleStore({ one: "", other: "", after: lastNumberOf(tournament), saved: "" });

  await openDialog(t("add-duel"), store, (state, close) => {
    const players = [state.one, state.other].flatMap((chosen) => all.filter(({ id }) => id === chosen));
    /** @param {"one" | "other"} side @param {string} taken */
    const menu = (side, taken) => {
      const options = all.filter(({ id }) => id !== taken).map((player) => [player.id, playerName(player)]);
      return select(`duel-${side}`, [["", "—"], ...options], state[side], (id) => store.send({ [side]: id }));
    };
    const add = async (/** @type {number[]} */ points) => {
      const answer = await addPaperDuel(id, {
        player_ids: [state.one, state.other],
        points,
        after: state.after,
      });
      const [one, other] = players.map(playerName);
      const saved = t("duel-saved", { duel: t("named-score", { one, other, score: scoreText(points) }) });
      store.send({ one: "", other: "", after: lastNumberOf(answer), saved });
      refreshWatched();
    };
    return h(
      "div",
      { class: "stack" },
      h("div", { class: "pair" }, menu("one", state.other), menu("other", state.one)),
      scoreButtons({ players, points: null }, add, { off: players.length < 2 }),
      h(
        "div",
        { class: "row end" },
        button("close", () => close()),
      ),
      h("p", { role: "status" }, state.saved),
    );
  });
}
