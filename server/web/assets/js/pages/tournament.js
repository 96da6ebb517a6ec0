// A tournament: for whoever wants to enter, its players, its spectators and its organisers.

import { load } from "../core/actions.js";
import { go, savedInHistory, saveInHistory } from "../core/address.js";
import { stayAwake } from "../core/awake.js";
import { pathId, url } from "../core/context.js";
import { simpleStore } from "../core/store.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { linkButton } from "../parts/buttons.js";
import { section, softNote } from "../parts/sections.js";
import { getAddress, getOwnEntrant, getTournament, tournamentPath } from "../tournament/api.js";
import { ownCard } from "../tournament/card.js";
import { countdown } from "../tournament/countdown.js";
import { duelsSection, followRounds } from "../tournament/duels.js";
import { showEntrant } from "../tournament/entrant.js";
import { followingNote, setFollowed, watchFollowed } from "../tournament/following.js";
import { organiserPanel, paperButtons } from "../tournament/organiser.js";
import { classSection, followRoster } from "../tournament/roster.js";
import { currentPairings, expectsGame, latestPairings, liveGameId } from "../tournament/state.js";
import { PAGE_ROWS, rowsPerPage, standingsTable } from "../tournament/tables.js";
import { watchEntrant, watchTournament } from "../tournament/watch.js";
import { codeText, progressText, tournamentTermsText } from "../tournament/words.js";

/** @typedef {import("../tournament/organiser.js").OrganiserState & import("../tournament/duels.js").Rounds} PageState */

const id = pathId();
const offset = savedInHistory("row") || undefined;
const [first, own] = await mustLoad(() =>
  Promise.all([getTournament(id, { offset, limit: PAGE_ROWS }), getOwnEntrant(id)]),
);
const store = simpleStore(
  /** @type {PageState} */ ({
    tournament: { ...first, pairings: latestPairings(first) },
    entrant: own ?? { tournament: first, player_id: null, organiser: false, standing: null, pairing: null },
    organiser: !!own?.organiser,
    address: null,
    schoolClass: null,
    removed: first.removed ?? [],
    outside: [],
    switched: {},
    earlierRound: 0,
    loaded: { round: first.round, pairings: currentPairings(first) },
  }),
);

/** @param {Entrant} entrant */
function takeOwnEntrant(entrant) {
  store.send({ entrant, organiser: entrant.organiser });
  stayAwake(expectsGame(entrant));
}

const watchRows = watchTournament(id, (tournament) => store.send({ tournament }), {
  offset,
  limit: rowsPerPage(first),
});

/** @param {number} offset */
function turnTo(offset) {
  saveInHistory("row", offset);
  watchRows(offset);
}

/** Goes to each game of the followed player, unless the reader has a game of their own. */
const goWithFollowed = () =>
  watchFollowed(id, (gameId) => {
    if (!liveGameId(store.state.entrant.pairing)) go(`/games/${gameId}`);
  });

/** @param {Player} player */
function follow(player) {
  setFollowed({ tournamentId: id, playerId: player.id, name: playerName(player), shown: "" });
  goWithFollowed();
}

/** @param {Tournament} tournament */
function head(tournament) {
  const { name, status, class_id, code, paused_at } = tournament;
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      { class: "stack tight" },
      h("h1", {}, h("bdi", {}, name)),
      h("p", { class: "soft" }, tournamentTermsText(tournament)),
    ),
    h(
      "div",
      { class: "tournament-state" },
      paused_at
        ? h("strong", { class: "stopped", role: "status" }, t("clocks-stopped"))
        : h("strong", {}, countdown(tournament) || progressText(tournament)),
      class_id
        ? h("a", { href: url(`/classes/${class_id}`) }, t("to-own-class"))
        : status !== "finished" && h("span", { class: "soft" }, t("code-is", { code: codeText(code) })),
    ),
  );
}

store.show((state) => {
  const { tournament, entrant, organiser } = state;
  const { status, rated } = tournament;
  const isOver = status === "finished";
  const table = standingsTable(tournament, (player) => showEntrant(entrant, player, follow), turnTo);
  const players = h(
    "div",
    { class: "stack" },
    classSection(state),
    section(status === "open" ? "entrants" : "standings", table),
  );
  const duels = duelsSection(state, store.send);
  return [
    head(tournament),
    ownCard(entrant, takeOwnEntrant),
    organiser && !isOver && organiserPanel(state, store.send),
    organiser &&
      isOver &&
      !rated &&
      h("div", { class: "row" }, softNote("correct-hint"), paperButtons(tournament)),
    followingNote(id),
    // On a phone, an organiser needs the duels first.
    h("div", { class: "columns" }, organiser ? [duels, players] : [players, duels]),
    !organiser && !isOver && h("div", {}, linkButton("to-display", tournamentPath(id, "display"))),
  ];
});

function findAddress() {
  if (!store.state.organiser || first.class_id) return;
  load(
    "address",
    () => getAddress(id),
    (address) => store.send({ address }),
  );
}

store.watch((before) => {
  const { tournament, organiser, switched } = store.state;
  if (organiser !== before.organiser) findAddress();
  if (tournament === before.tournament) return;
  // A control keeps showing the reader's choice until the tournament has that value too.
  const awaited = Object.entries(switched).filter(([name, value]) => Reflect.get(tournament, name) !== value);
  store.send({ switched: Object.fromEntries(awaited) });
  if (tournament.round !== before.tournament.round) store.send({ earlierRound: 0 });
  if (tournament.offset && !tournament.standings.length) turnTo(0);
});
followRoster(store, store.send);
followRounds(store, store.send);
findAddress();
stayAwake(expectsGame(own));
watchEntrant(id, takeOwnEntrant);
goWithFollowed();
