// What waits for the reader, and how much of it this page already shows.

/**
 * @typedef {object} Table The game or invitation that the page shows.
 * @property {string} id Or "".
 * @property {boolean} seated Whether the page is following it, and so tells its news itself.
 * @property {boolean} racing Whether it is a timed game that the reader is playing.
 */
/**
 * @typedef {object} Waiting
 * @property {Schemas["Inbox"] | null} inbox
 * @property {string} summons A timed game that has begun, until the inbox lists it.
 * @property {string} hushed The game whose call the reader has put away.
 * @property {Table} table
 */
/**
 * @typedef {({type: "inbox"} & Schemas["Inbox"])
 *   | {type: "summon" | "lapse" | "hush", id: string}
 *   | {type: "table", table: Table}} WaitingEvent
 */
/** @typedef {Exclude<Schemas["InboxItem"], {kind: "unknown"}>} Item */
/** @typedef {Extract<Item, {game_id: string}>} GameItem */
/**
 * A row of the inbox. A challenge keeps its id when it is answered, and when it becomes a game.
 * @typedef {{id: string} & (Item | ({kind: "answer"} & Schemas["Answer"]) | {kind: "withdrawn"} | {kind: "sent", lobby: Lobby})} Entry
 */

const KINDS = ["challenge", "rematch", "your_turn", "started", "ended"];

/** @type {Waiting} */
export const NOTHING = {
  inbox: null,
  summons: "",
  hushed: "",
  table: { id: "", seated: false, racing: false },
};

/**
 * @param {Waiting} state
 * @param {WaitingEvent} event
 * @returns {Waiting}
 */
export function update(state, event) {
  const next = apply(state, event);
  const { summons, table } = next;
  const isKnown = (table.seated && table.id === summons) || games(next).some((it) => it.game_id === summons);
  return isKnown ? { ...next, summons: "" } : next;
}

/**
 * @param {Waiting} state
 * @param {WaitingEvent} event
 * @returns {Waiting}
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
    case "table":
      return { ...state, table: event.table };
  }
}

/**
 * Everything in the inbox but what the page shows, the most pressing first.
 * @param {Waiting} state
 * @returns {Entry[]}
 */
export function entries({ inbox, table }) {
  if (!inbox) return [];
  const items = /** @type {Item[]} */ (inbox.items.filter(({ kind }) => KINDS.includes(kind)));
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
  return all.filter(({ id }) => !(table.seated && id === table.id));
}

/**
 * How many things the reader has to see to.
 * @param {Waiting} state
 */
export const count = (state) => entries(state).filter(({ kind }) => kind !== "sent").length;

/** @param {Waiting} state @returns {GameItem[]} */
const games = (state) =>
  entries(state).filter((entry) => entry.kind === "your_turn" || entry.kind === "started");

/**
 * Whether a deadline is near.
 * @param {Waiting} state
 */
export const isUrgent = (state) => games(state).some(({ urgent }) => urgent);

/**
 * The most pressing game in which the reader is to move, or "".
 * @param {Waiting} state
 */
export const nextGame = (state) => games(state).find(({ kind }) => kind === "your_turn")?.game_id ?? "";

/**
 * A tournament's game cannot wait even without a clock, and is known by having no days either.
 * @param {GameItem} item
 */
export const isTimed = ({ clock, days_per_move }) => !!clock || !days_per_move;

/**
 * The timed game that needs the reader now.
 * @param {Waiting} state
 * @returns {{id: string, opponent?: Player} | null}
 */
export function callOf(state) {
  const listed = games(state).find(isTimed);
  const call = state.summons
    ? { id: state.summons }
    : listed && { id: listed.game_id, opponent: listed.opponent };
  return call && call.id !== state.hushed ? call : null;
}

/**
 * What has come since `before`. The first inbox that a page gets is no news.
 * @param {Waiting} before
 * @param {Waiting} after
 */
export function arrivals(before, after) {
  if (!before.inbox || before.inbox === after.inbox) return [];
  const mark = (/** @type {Entry} */ entry) =>
    `${entry.id} ${entry.kind} ${"urgent" in entry && entry.urgent}`;
  const known = new Set(entries({ ...before, table: after.table }).map(mark));
  return entries(after).filter((entry) => entry.kind !== "sent" && !known.has(mark(entry)));
}
