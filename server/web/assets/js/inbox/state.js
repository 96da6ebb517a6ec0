// What waits for the reader, and how much of it this page already shows.

/**
 * @typedef {object} ShownGame The game or invitation that the page shows.
 * @property {string} id Or "".
 * @property {boolean} watching Whether the page is watching it, and so tells its news itself.
 * @property {boolean} playingTimed Whether it is a timed game that the reader is playing.
 */
/**
 * @typedef {object} InboxState
 * @property {Schemas["Inbox"] | null} inbox
 * @property {string} summons The id of a timed game that has just begun, until the inbox lists it.
 * @property {string} hushed The id of the game whose call the reader has dismissed.
 * @property {ShownGame} shown
 */
/**
 * @typedef {({type: "inbox"} & Schemas["Inbox"])
 *   | {type: "summon" | "lapse" | "hush", id: string}
 *   | {type: "show", shown: ShownGame}} InboxEvent
 */
/** @typedef {Exclude<Schemas["InboxItem"], {kind: "unknown"}>} Item */
/** @typedef {Extract<Item, {game_id: string}>} GameItem */
/**
 * A row of the inbox. A challenge keeps its id when it is answered, and when it becomes a game.
 * @typedef {{id: string} & (Item | ({kind: "answer"} & Schemas["Answer"]) | {kind: "withdrawn"} | {kind: "sent", lobby: Lobby})} Entry
 */

/** The kinds of item that this page can show. A newer server may send others. */
const KINDS = ["challenge", "rematch", "your_turn", "started", "ended"];

/** @type {InboxState} */
export const EMPTY = {
  inbox: null,
  summons: "",
  hushed: "",
  shown: { id: "", watching: false, playingTimed: false },
};

/**
 * @param {InboxState} state
 * @param {InboxEvent} event
 * @returns {InboxState}
 */
export function update(state, event) {
  const next = apply(state, event);
  const { summons, shown } = next;
  // A summons is needed only until the page shows its game, or the inbox lists it.
  const isKnown =
    (shown.watching && shown.id === summons) || runningGames(next).some((it) => it.game_id === summons);
  return isKnown ? { ...next, summons: "" } : next;
}

/**
 * @param {InboxState} state
 * @param {InboxEvent} event
 * @returns {InboxState}
 */
function apply(state, event) {
  switch (event.type) {
    case "inbox":
      return { ...state, inbox: event };
    case "summon":
      return { ...state, summons: event.id, hushed: "" };
    case "lapse":
      return event.id === state.summons ? { ...state, summons: "" } : state;
    case "hush":
      return { ...state, hushed: event.id };
    case "show":
      return { ...state, shown: event.shown };
  }
}

/**
 * Everything in the inbox but what the page shows, the most pressing first.
 * @param {InboxState} state
 * @returns {Entry[]}
 */
export function inboxEntries({ inbox, shown }) {
  if (!inbox) return [];
  const known = /** @type {Item[]} */ (inbox.items.filter(({ kind }) => KINDS.includes(kind)));
  const items = known.filter((item) => item.kind === "challenge" || !isPastime(item));
  /** @type {Entry[]} */
  const all = [
    ...items.map((item) => ({ ...item, id: item.kind === "challenge" ? item.lobby_id : item.game_id })),
    ...inbox.answers.map((answer) => ({
      ...answer,
      kind: /** @type {const} */ ("answer"),
      id: answer.lobby_id,
    })),
    ...(inbox.withdrawn ?? []).map((id) => ({ kind: /** @type {const} */ ("withdrawn"), id })),
    ...inbox.sent.map((lobby) => ({ kind: /** @type {const} */ ("sent"), id: lobby.id, lobby })),
  ];
  return all.filter(({ id }) => !(shown.watching && id === shown.id));
}

/**
 * A game against the computer without a clock keeps nobody waiting, so the reader is not reminded of it.
 * @param {GameItem} item
 */
const isPastime = (item) => item.opponent.kind === "computer" && !cannotWait(item);

/**
 * How many things the reader has to see to.
 * @param {InboxState} state
 */
export const waitingCount = (state) => inboxEntries(state).filter(({ kind }) => kind !== "sent").length;

/** @param {InboxState} state @returns {GameItem[]} */
const runningGames = (state) =>
  inboxEntries(state).filter((entry) => entry.kind === "your_turn" || entry.kind === "started");

/**
 * Whether a deadline is near.
 * @param {InboxState} state
 */
export const isUrgent = (state) => runningGames(state).some(({ urgent }) => urgent);

/**
 * The most pressing game in which the reader is to move, or "".
 * @param {InboxState} state
 */
export const nextGame = (state) =>
  runningGames(state).find(({ kind }) => kind === "your_turn")?.game_id ?? "";

/**
 * Whether a game has a clock, or is part of a tournament. Only a tournament's game has neither a clock nor
 * days for each move.
 * @param {GameItem} item
 */
export const cannotWait = ({ clock, days_per_move }) => !!clock || !days_per_move;

/**
 * The timed game that needs the reader now.
 * @param {InboxState} state
 * @returns {{id: string, opponent?: Player} | null}
 */
export function callingGame(state) {
  const listed = runningGames(state).find(cannotWait);
  const call = state.summons
    ? { id: state.summons }
    : listed && { id: listed.game_id, opponent: listed.opponent };
  return call && call.id !== state.hushed ? call : null;
}

/**
 * What has come since `before`. The first inbox that a page gets is no news.
 * @param {InboxState} before
 * @param {InboxState} after
 */
export function arrivals(before, after) {
  if (!before.inbox || before.inbox === after.inbox) return [];
  const fingerprint = (/** @type {Entry} */ entry) =>
    `${entry.id} ${entry.kind} ${"urgent" in entry && entry.urgent}`;
  const known = new Set(inboxEntries({ ...before, shown: after.shown }).map(fingerprint));
  return inboxEntries(after).filter((entry) => entry.kind !== "sent" && !known.has(fingerprint(entry)));
}
