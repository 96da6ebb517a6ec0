// A tournament: for whoever wants to enter, its players, its spectators and its organisers.

import { load } from "../core/actions.js";
import { go, savedInHistory, saveInHistory } from "../core/address.js";
import { answerInPage } from "../core/api.js";
import { stayAwake } from "../core/awake.js";
import { context, pathId } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import "../frame.js";
import { linkButton, loadStatus } from "../parts/buttons.js";
import { section } from "../parts/sections.js";
import { getAddress, getTournament, tournamentPath } from "../tournament/api.js";
import { ownCard } from "../tournament/card.js";
import { countdown } from "../tournament/countdown.js";
import { showEntrant } from "../tournament/entrant.js";
import { followingNote, setFollowed, watchFollowed } from "../tournament/following.js";
import { organiserPanel } from "../tournament/organiser.js";
import { openRulingDialog } from "../tournament/ruling.js";
import { expectsGame, latestPairings, liveGameId } from "../tournament/state.js";
import { duelList, PAGE_ROWS, standingsTable } from "../tournament/tables.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { codeText, progressText, tournamentTermsText } from "../tournament/words.js";

/** @typedef {import("../tournament/organiser.js").OrganiserState} OrganiserState */
/**
 * @typedef {Omit<OrganiserState, "tournament" | "entrant"> & {tournament: Tournament | null, entrant: Entrant | null}} PageState
 */

const id = pathId();
const store = simpleStore(
  /** @type {PageState} */ ({ tournament: null, entrant: null, address: null, removed: [], switched: {} }),
);

/** @param {Entrant} entrant */
function takeOwnEntrant(entrant) {
  store.send({ entrant });
  stayAwake(expectsGame(entrant));
}

const watchRows = watchTournament(id, (tournament) => store.send({ tournament }), {
  offset: savedInHistory("row"),
  limit: PAGE_ROWS,
});

/** @param {number} offset */
function turnTo(offset) {
  saveInHistory("row", offset);
  watchRows(offset);
}

/** Goes to each game of the followed player, unless the reader has a game of their own. */
const goWithFollowed = () =>
  watchFollowed(id, (gameId) => {
    if (!liveGameId(store.state.entrant?.pairing)) go(`/games/${gameId}`);
  });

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
      h("p", { class: "soft" }, tournamentTermsText(tournament)),
    ),
    h(
      "div",
      { class: "tournament-state" },
      h("strong", {}, countdown(tournament) || progressText(tournament)),
      tournament.status !== "finished" &&
        h("span", { class: "soft" }, t("code-is", { code: codeText(tournament.code) })),
    ),
  );

/** @param {OrganiserState} state */
function page(state) {
  const { tournament, entrant } = state;
  const { status, system } = tournament;
  const isOrganising = entrant.organiser && status !== "finished";
  const screen = (/** @type {string} */ name) => linkButton(`to-${name}`, tournamentPath(id, name));
  return [
    head(tournament),
    ownCard(entrant, takeOwnEntrant),
    isOrganising && organiserPanel(state, store.send),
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
          duelList(tournament, isOrganising && ((pairing) => openRulingDialog(tournament, pairing))),
        ),
    ),
    h(
      "div",
      { class: "row" },
      status !== "open" && [screen("wall"), screen("results")],
      // The projector's page does not take its reader to their game, so a player gets no link to it.
      !isOrganising && !entrant.standing && status !== "finished" && screen("projector"),
    ),
  ];
}

/** Shows the first rows from what came with the page, so that it need not wait for its socket. */
function showTournamentInPage() {
  const tournament = answerInPage("GET /tournaments/{id}", { path: { id }, query: { limit: PAGE_ROWS } });
  if (!tournament || savedInHistory("row")) return;
  const entrant = context.me
    ? answerInPage("GET /tournaments/{id}/players/{player}", { path: { id, player: context.me.id } })
    : { tournament, player_id: null, organiser: false, standing: null, pairing: null };
  store.send({ tournament: { ...tournament, pairings: latestPairings(tournament) } });
  if (entrant) takeOwnEntrant(entrant);
}

store.show(({ tournament, entrant, ...rest }) =>
  tournament && entrant
    ? page({ ...rest, tournament, entrant })
    : h("section", { class: "empty" }, loadStatus("tournament", "loading")),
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
  // A switch keeps showing the reader's choice until the tournament has that value too.
  const awaited = Object.entries(switched).filter(([name, on]) => Reflect.get(tournament, name) !== on);
  store.send({ switched: Object.fromEntries(awaited) });
  if (tournament.offset && !tournament.standings.length) turnTo(0);
});
showTournamentInPage();
watchEntrant(id, takeOwnEntrant);
goWithFollowed();
