// Words in the reader's language, from the Fluent catalogs that the server has parsed.

/**
 * A part of a message: plain text, a variable, or a choice of `cases` by a variable.
 * @typedef {string | {name: string, cases?: Record<string, Part[]>, otherwise?: string}} Part
 */

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
/** The page holds its catalogs: the one that every page has, and perhaps some of its own. */
const catalogs = [...document.querySelectorAll("script[data-words]")].map(({ textContent }) =>
  JSON.parse(textContent),
);
/** @type {Record<string, Part[]>} */
const messages = Object.assign({}, ...catalogs);

/**
 * @param {Part[]} parts
 * @param {Record<string, unknown>} values
 * @returns {string}
 */
function format(parts, values) {
  const fill = (/** @type {Part} */ part) => {
    if (typeof part === "string") return part;
    const value = values[part.name];
    if (!part.cases) return Array.isArray(value) ? value.join(", ") : String(value);
    // The case for the exact value is best, then that for its plural form, and then the default.
    const { cases, otherwise = "" } = part;
    const pluralForm = typeof value === "number" ? plurals.select(value) : "";
    const chosen = [String(value), pluralForm].find((key) => Object.hasOwn(cases, key)) ?? otherwise;
    return format(cases[chosen], values);
  };
  return parts.map(fill).join("");
}

/**
 * The message `key` in the reader's language, with its variables filled in.
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function t(key, values = {}) {
  if (key in messages) return format(messages[key], values);
  console.error(`no message ${key}`);
  return key;
}

/**
 * An error from the server in the reader's language, or in English if the catalog lacks its code.
 * @param {Problem} problem
 */
export function problemText(problem) {
  // These two carry a parser's English, which would not help the reader.
  if (["bad_request", "bad_message"].includes(problem.code)) return t("error-not-understood");
  const key = `error-${problem.code}`;
  const faults = /** @type {Remark[]} */ (problem.details?.faults ?? []);
  return [key in messages ? t(key, problem.details) : problem.message, ...faults.map(remarkText)].join(" ");
}

/**
 * A fault or a notice about a house file or a record.
 * @param {Remark} remark
 */
export const remarkText = (remark) =>
  `remark-${remark.code}` in messages ? t(`remark-${remark.code}`, remark) : remark.message;

/**
 * How a game ended, in a sentence.
 * @param {Schemas["Outcome"]} result
 */
export const endingText = ({ reason, winner }) =>
  t(`ending-${reason}` in messages ? `ending-${reason}` : "ending-unknown", { winner });

/**
 * Who won and how, short enough for a list.
 * @param {Schemas["Outcome"]} result
 */
export const resultText = ({ reason, winner }) =>
  t(`result-${reason}` in messages ? `result-${reason}` : "result-unknown", { winner });

/** The name that the server gives a guest who has chosen none. */
const GIVEN_NAME = /^Guest (\d{4})$/;

/**
 * The name that a player has chosen, or "".
 * @param {Player | null} player
 */
export const chosenName = (player) => (player && !GIVEN_NAME.test(player.name) ? player.name : "");

/**
 * The level of a player who is the computer, or else 0. The players of a record have neither ids nor kinds,
 * so only their names can tell what they are.
 * @param {Player} player
 */
export const levelOf = ({ id, name, level }) =>
  level ?? Number(!id && (/^Computer ([1-6])$/.exec(name)?.[1] ?? 0));

/**
 * A name, with bots labelled, and with the names that the server gives translated.
 * @param {Player} player
 */
export function playerName(player) {
  const level = levelOf(player);
  if (level) return t(`level-${level}`);
  if (["bot", "deleted"].includes(player.kind)) return t(`player-${player.kind}`, player);
  const number = player.kind === "guest" && GIVEN_NAME.exec(player.name)?.[1];
  if (number) return t("player-guest", { number });
  return !player.id && player.name === "Deleted player" ? t("player-deleted") : player.name;
}

/**
 * Such as "1520", or "1520?" while it is provisional.
 * @param {Player} player
 */
export const ratingText = ({ rating }) =>
  rating ? `${Math.round(rating.value)}${rating.provisional ? "?" : ""}` : "";

/**
 * A clock in words, as in "3 min, plus 2 s a move", or else the days for a move.
 * @param {TimeControl | null | undefined} clock
 * @param {number | null} [days]
 */
export function clockText(clock, days) {
  if (!clock) return days ? t("clock-days", { days }) : t("clock-none");
  const length = t("clock-length", {
    minutes: Math.floor(clock.initial_s / 60),
    seconds: clock.initial_s % 60,
  });
  return clock.increment_s ? `${length}, ${t("clock-bonus", { seconds: clock.increment_s })}` : length;
}

/**
 * Translates the name of a built-in house or room.
 * @param {string} english
 */
function placeName(english) {
  const key = `place-${english.toLowerCase().replaceAll(" ", "-")}`;
  return key in messages ? t(key) : english;
}

/**
 * Translates a name that the server made up, such as "Alderbrook Villa" or "Untitled". Any other is left
 * alone.
 * @param {string} name
 */
function generatedHouseName(name) {
  if (["Untitled", "Deleted house", "Hidden house"].includes(name)) return placeName(name);
  const [, word = "", kind] = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  // "Alderbrook Villa" has the stem "Alder", the site "brook" and the kind "Villa". Each cut is tried.
  for (let cut = 1; cut < word.length; cut++) {
    const keys = [`stem-${word.slice(0, cut)}`, `site-${word.slice(cut)}`, `kind-${kind}`];
    const parts = keys.map((key) => messages[`place-${key.toLowerCase()}`]?.join(""));
    if (parts.every(Boolean)) return t("place-generated", { stem: parts[0], site: parts[1], kind: parts[2] });
  }
  return name;
}

/**
 * The name of a game's or lobby's house, in the reader's language.
 * @param {{house_id?: string | null, house_name?: string | null}} where
 */
export function houseName({ house_id, house_name }) {
  if (!house_name) return house_name;
  // A built-in house's id is a word or two. Any other id is random, and longer.
  const isBuiltin = /^[a-z-]{1,21}$/.test(house_id ?? "");
  return isBuiltin ? placeName(house_name) : generatedHouseName(house_name);
}

/**
 * The house with its name and its rooms' names in the reader's language. An author's own words are left
 * alone.
 * @param {House} house
 * @returns {House}
 */
export function translateHouse(house) {
  const rooms = house.rooms.map((room) => ({ ...room, name: room.name && placeName(room.name) }));
  const name = houseName({ house_id: house.id, house_name: house.name }) ?? "";
  if (house.author) return house.name === "Untitled" ? { ...house, name } : house;
  return { ...house, name, rooms };
}

/**
 * A space is a room or the outside.
 * @param {House} house
 * @param {string} space
 */
export const spaceName = (house, space) =>
  space === "outside" ? t("space-outside") : (house.rooms.find((room) => room.id === space)?.name ?? space);

/** @param {House} house */
export const sizeText = (house) =>
  `${t("count-rooms", { count: house.rooms.length })}, ${t("count-walls", { count: house.walls.length })}`;

/**
 * A length of time in its two largest units, such as days and hours.
 * @param {number} ms
 */
export function durationText(ms) {
  const minutes = Math.ceil(ms / 60_000);
  const parts = {
    days: Math.floor(minutes / 1440),
    hours: Math.floor(minutes / 60) % 24,
    minutes: minutes % 60,
  };
  if (parts.days) return t("span-days", parts);
  return t(parts.hours ? "span-hours" : "span-minutes", parts);
}

/**
 * A date and time without the year, for something within days of now.
 * @param {string | number} time
 */
export const shortDateText = (time) =>
  new Date(time).toLocaleString(language, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {string} time */
export const dateText = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/**
 * Minutes and seconds, with tenths when `precise`.
 * @param {number} ms
 * @param {boolean} precise
 */
export function clockFace(ms, precise) {
  const seconds = Math.floor(ms / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return precise ? `${face}.${Math.floor(ms / 100) % 10}` : face;
}
