// The display's state: which scene is on, and which duels are on the wall of boards.

import { initialState, ownPlies } from "../game/state.js";
import { steadyList } from "../parts/steady.js";
import { latestPairings, MOST_ROWS } from "../tournament/state.js";

/** @typedef {import("../game/state.js").Followed} Followed */
/** @typedef {"entry" | "boards" | "table" | "results"} Scene */
/** @typedef {Pairing & {id: string}} Duel */
/**
 * The roster's tournament has the latest pairing of each player in its rows. So in a tournament of over
 * `MOST_ROWS` players, the wall has only the best players' duels.
 * @typedef {import("../tournament/roster.js").Roster & Scenes} DisplayState
 */
/**
 * Times are those of `playTime`.
 * @typedef {object} Scenes
 * @property {Schemas["TournamentAddress"]} address
 * @property {Scene | null} chosen The scene that the reader has picked, until the round or status changes.
 * @property {number} page
 * @property {import("../parts/steady.js").SteadyRow<Duel>[]} places The duels on this page.
 * @property {number} enlarged The number of the pairing whose board is shown large, or 0.
 * @property {Record<string, Followed>} games The games of the duels on this page, by id.
 * @property {number} now
 * @property {number} heardAt When the tournament came.
 * @property {number} playedAt When a duel was last known to be in play.
 * @property {Pairing[]} pairings All of them, for the cross-table.
 * @property {import("./question.js").FoundQuestions | null} found
 * @property {import("./question.js").QuestionState | null} asked The question that is on show.
 */
/**
 * @typedef {{type: "table", tournament: Tournament, at: number}
 *   | {type: "game", followed: Followed}
 *   | {type: "set", changes: Partial<DisplayState>}
 *   | {type: "choose", scene: Scene}
 *   | {type: "turn", page: number}
 *   | {type: "enlarge", number: number}
 *   | {type: "tick", at: number}} DisplayEvent
 */
/** @typedef {import("../core/store.js").Store<DisplayState, DisplayEvent>} DisplayStore */

export const DUELS_PER_PAGE = 15;
/** Up to this many duels are shown without paging, so that a large class is still seen at once. */
const MOST_ON_A_SINGLE_PAGE = 18;
/** Long enough to see how a game ended. */
const ENDING_MS = 3000;

/**
 * @param {Pick<DisplayState, "tournament" | "address" | "organiser">} known
 * @param {number} at
 * @returns {DisplayState}
 */
export const initialDisplay = (known, at) =>
  arrange({
    ...known,
    tournament: { ...known.tournament, pairings: latestPairings(known.tournament) },
    schoolClass: null,
    removed: known.tournament.removed ?? [],
    outside: [],
    chosen: null,
    page: 0,
    places: [],
    enlarged: 0,
    games: {},
    now: at,
    heardAt: at,
    playedAt: -Infinity,
    pairings: known.tournament.pairings,
    found: null,
    asked: null,
  });

/**
 * @param {DisplayState} state
 * @param {DisplayEvent} event
 * @returns {DisplayState}
 */
export function update(state, event) {
  switch (event.type) {
    case "table": {
      const before = state.tournament;
      const { tournament, at } = event;
      const isNewRound = tournament.round !== before.round && tournament.system !== "arena";
      return arrange({
        ...state,
        ...(isNewRound && { page: 0 }),
        ...((isNewRound || tournament.status !== before.status) && { chosen: null }),
        ...(before.playing > 0 && { playedAt: at }),
        tournament,
        now: at,
        heardAt: at,
      });
    }
    case "game": {
      const { followed } = event;
      if (!state.games[followed.id]) return state;
      return { ...state, games: { ...state.games, [followed.id]: followed } };
    }
    case "set":
      return { ...state, ...event.changes };
    case "choose": {
      // Turning back to the scene that would be on anyway lets the display move on by itself again.
      const unchosen = { ...state, chosen: null, enlarged: 0 };
      return sceneOf(unchosen) === event.scene ? unchosen : { ...unchosen, chosen: event.scene };
    }
    case "turn":
      return arrange({ ...state, page: event.page });
    case "enlarge":
      return { ...state, enlarged: event.number };
    case "tick":
      return { ...state, now: event.at };
  }
}

/**
 * The round's duels, or in an arena those that neither player has moved on from.
 * @param {Tournament} tournament
 */
function duelsOf({ system, round, pairings }) {
  const latest = new Map(pairings.flatMap(({ player_ids, number }) => player_ids.map((id) => [id, number])));
  const isCurrent = (/** @type {Pairing} */ pairing) =>
    system === "arena"
      ? pairing.player_ids.every((id) => latest.get(id) === pairing.number)
      : pairing.round === round;
  return pairings
    .filter((pairing) => pairing.players.length > 1 && isCurrent(pairing))
    .map((pairing) => ({ ...pairing, id: String(pairing.number) }));
}

/** @param {Tournament} tournament */
export const byesOf = ({ round, pairings }) =>
  pairings.filter((pairing) => pairing.round === round && pairing.players.length === 1);

/** @param {Tournament} tournament */
export function pageCount(tournament) {
  const count = duelsOf(tournament).length;
  return tournament.system === "arena" || count <= MOST_ON_A_SINGLE_PAGE
    ? 1
    : Math.ceil(count / DUELS_PER_PAGE);
}

/**
 * The duels to show of an arena. Each keeps its place until it ends, and the best players' duels fill the
 * free places.
 * @param {DisplayState} state
 */
function arenaPlaces({ tournament, places, enlarged }) {
  const rows = new Map(tournament.standings.map(({ player }, row) => [player.id, row]));
  const shown = new Set(places.map(({ item }) => item.number));
  /**
   * Lower comes first: duels that must stay, then live duels by their better player's row, and then finished
   * ones.
   */
  const priority = (/** @type {Duel} */ { number, points, player_ids }) => {
    if (number === enlarged || (shown.has(number) && !points)) return -1;
    return Math.min(...player_ids.map((id) => rows.get(id) ?? MOST_ROWS)) + (points ? MOST_ROWS + 1 : 0);
  };
  const top = duelsOf(tournament).sort((a, b) => priority(a) - priority(b));
  return steadyList(places, top.slice(0, DUELS_PER_PAGE));
}

/**
 * Puts the page's duels on the wall, and forgets all others.
 * @param {DisplayState} state
 * @returns {DisplayState}
 */
function arrange(state) {
  const { tournament } = state;
  const pages = pageCount(tournament);
  const page = Math.min(state.page, pages - 1);
  const size = pages > 1 ? DUELS_PER_PAGE : MOST_ON_A_SINGLE_PAGE;
  const places =
    tournament.system === "arena"
      ? arenaPlaces(state)
      : steadyList([], duelsOf(tournament).slice(page * size, (page + 1) * size));
  const duels = duelsIn(places);
  const ids = duels.flatMap(({ game_ids }) => game_ids);
  const games = Object.fromEntries(ids.map((id) => [id, state.games[id] ?? initialState(id, undefined)]));
  const enlarged = duels.some(({ number }) => number === state.enlarged) ? state.enlarged : 0;
  return { ...state, page, places, games, enlarged };
}

/** @param {DisplayState["places"]} places */
export const duelsIn = (places) => places.filter(({ gone }) => !gone).map(({ item }) => item);

/**
 * The game to show for a duel. That is its latest, but the first stays for a moment after it has ended.
 * @param {DisplayState} state
 * @param {Pairing} duel
 * @returns {Followed | undefined}
 */
export function shownGame({ games, now }, duel) {
  const [first, second] = duel.game_ids.map((id) => games[id]).filter(({ game }) => game);
  const lingers =
    !!second?.game && ownPlies(second.game) === 0 && now - first.clockAt < ENDING_MS && !duel.points;
  const shown = lingers ? first : (second ?? first);
  return shown && { ...shown, now: Math.max(now, shown.now) };
}

/**
 * Whether one round is over and the next has not begun.
 * @param {Tournament} tournament
 */
export const isBreak = ({ status, system, playing }) =>
  status === "running" && system !== "arena" && !playing;

/** @param {DisplayState} state @returns {Scene} */
export function sceneOf({ tournament, chosen, enlarged, now, playedAt }) {
  if (tournament.status === "open") return "entry";
  if (chosen) return chosen;
  if (enlarged || now - playedAt < ENDING_MS) return "boards";
  if (tournament.status === "finished") return "results";
  return isBreak(tournament) ? "table" : "boards";
}
