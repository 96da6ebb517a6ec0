// A tournament: for whoever wants to enter, its players, its spectators and its organisers.

import { load } from "../core/actions.js";
import { go, note, noted } from "../core/address.js";
import { stayAwake } from "../core/awake.js";
import { pathId } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import "../frame.js";
import { linkButton, waiting } from "../parts/buttons.js";
import { section } from "../parts/sections.js";
import { getAddress, getTournament, tournamentPath } from "../tournament/api.js";
import { ownCard } from "../tournament/card.js";
import { countdown } from "../tournament/countdown.js";
import { organiserDesk } from "../tournament/desk.js";
import { showEntrant } from "../tournament/entrant.js";
import { followingNote, setFollowed, watchFollowed } from "../tournament/following.js";
import { endGame } from "../tournament/ruling.js";
import { expectsGame, liveGame } from "../tournament/state.js";
import { duelList, PAGE_ROWS, standingsTable } from "../tournament/tables.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { codeText, progressText, termsText } from "../tournament/words.js";

/** @typedef {import("../tournament/desk.js").Desk} Desk */
/**
 * @typedef {Omit<Desk, "tournament" | "entrant"> & {tournament: Tournament | null, entrant: Entrant | null}} Heard
 */

const id = pathId();
const store = simpleStore(
  /** @type {Heard} */ ({ tournament: null, entrant: null, address: null, removed: [], switched: {} }),
);

/** @param {Entrant} entrant */
function showOwn(entrant) {
  store.send({ entrant });
  stayAwake(expectsGame(entrant));
}

const watchRows = watchTournament(id, (tournament) => store.send({ tournament }), {
  offset: noted("row"),
  limit: PAGE_ROWS,
});

/** @param {number} offset */
function turnTo(offset) {
  note("row", offset);
  watchRows(offset);
}

/** The reader's own game comes before anybody else's. */
const goWithFollowed = () =>
  watchFollowed(id, (gameId) => liveGame(store.state.entrant?.pairing) || go(`/games/${gameId}`));

/** @param {Player} player */
function follow(player) {
  setFollowed({ tournamentId: id, playerId: player.id, name: playerName(player), shown: "" });
  goWithFollowed();
}

/** @param {Tournament} tournament */
const head = (tournament) =>
  h(
    "div",
    { class: "heading" },
    h(
      "div",
      { class: "stack tight" },
      h("h1", {}, h("bdi", {}, tournament.name)),
      h("p", { class: "soft" }, termsText(tournament)),
    ),
    h(
      "div",
      { class: "tournament-state" },
      h("strong", {}, countdown(tournament) || progressText(tournament)),
      tournament.status !== "finished" &&
        h("span", { class: "soft" }, t("code-is", { code: codeText(tournament.code) })),
    ),
  );

/** @param {Desk} desk */
function page(desk) {
  const { tournament, entrant } = desk;
  const { status, system } = tournament;
  const runs = entrant.organiser && status !== "finished";
  const screen = (/** @type {string} */ name) => linkButton(`to-${name}`, tournamentPath(id, name));
  return [
    head(tournament),
    ownCard(entrant, showOwn),
    runs && organiserDesk(desk, store.send),
    followingNote(id),
    h(
      "div",
      { class: "columns" },
      section(
        status === "open" ? "entrants" : "standings",
        standingsTable(tournament, (player) => showEntrant(entrant, player, follow), turnTo),
      ),
      tournament.round > 0 &&
        (status === "running" || system !== "arena") &&
        section(
          system === "arena" ? "arena-duels" : `round-duels-${status}`,
          duelList(tournament, runs && ((pairing) => endGame(tournament, pairing))),
        ),
    ),
    h(
      "div",
      { class: "row" },
      status !== "open" && [screen("wall"), screen("results")],
      // The projector stays put when a game begins, so a player is not led there.
      !runs && !entrant.standing && status !== "finished" && screen("projector"),
    ),
  ];
}

store.show(({ tournament, entrant, ...rest }) =>
  tournament && entrant
    ? page({ ...rest, tournament, entrant })
    : h("section", { class: "empty" }, waiting("tournament", "loading")),
);
store.watch((before) => {
  const { tournament, entrant, switched } = store.state;
  if (!tournament || !entrant) return;
  const isNew = !before.tournament || !before.entrant?.organiser;
  if (entrant.organiser && isNew) {
    load(
      "address",
      () => getAddress(id),
      (address) => store.send({ address }),
    );
  }
  // The socket does not tell who has been removed, but each removal takes a row from the table.
  if (entrant.organiser && (isNew || tournament.players !== before.tournament?.players)) {
    load(
      "removed",
      () => getTournament(id, { limit: 1 }),
      ({ removed }) => store.send({ removed: removed ?? [] }),
    );
  }
  if (tournament === before.tournament) return;
  const awaited = Object.entries(switched).filter(([name, on]) => Reflect.get(tournament, name) !== on);
  store.send({ switched: Object.fromEntries(awaited) });
  if (tournament.offset && !tournament.standings.length) turnTo(0);
});
watchEntrant(id, showOwn);
goWithFollowed();
