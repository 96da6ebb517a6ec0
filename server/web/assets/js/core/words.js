// Words in the reader's language, from the Fluent catalogs that the server has parsed.

/** @typedef {string | {name: string, cases?: Record<string, Part[]>, otherwise?: string}} Part */

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
/** The page names its files: the words that every page has, and perhaps some of its own. */
const files = [...document.querySelectorAll("link[data-words]")].map(async (link) =>
  (await fetch(link.getAttribute("href") ?? "")).json(),
);
/** @type {Record<string, Part[]>} */
const messages = Object.assign({}, ...(await Promise.all(files)));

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
    const keys = [
      String(value),
      typeof value === "number" ? plurals.select(value) : "",
      part.otherwise ?? "",
    ];
    const cases = part.cases;
    return format(cases[keys.find((key) => Object.hasOwn(cases, key)) ?? ""], values);
  };
  return parts.map(fill).join("");
}

/** @param {string} key @param {Record<string, unknown>} values */
export function t(key, values = {}) {
  if (key in messages) return format(messages[key], values);
  console.error(`no message ${key}`);
  return key;
}

/** @param {Problem} problem */
export function problemText(problem) {
  // The cause of these is a parser's English, and a fault of the page's more than the reader's.
  if (["bad_request", "bad_message"].includes(problem.code)) return t("error-not-understood");
  const key = `error-${problem.code}`;
  const faults = /** @type {Remark[]} */ (problem.details?.faults ?? []);
  return [key in messages ? t(key, problem.details) : problem.message, ...faults.map(remarkText)].join(" ");
}

/** @param {Remark} remark */
export const remarkText = (remark) =>
  `remark-${remark.code}` in messages ? t(`remark-${remark.code}`, remark) : remark.message;

/** @param {Schemas["Outcome"]} result */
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
 * A name, with bots labelled, and with the names that the server gives translated.
 * @param {Player} player
 */
export function playerName(player) {
  if (["computer", "bot", "deleted"].includes(player.kind)) return t(`player-${player.kind}`, player);
  const number = player.kind === "guest" && GIVEN_NAME.exec(player.name)?.[1];
  if (number) return t("player-guest", { number });
  // A record has names, but neither ids nor kinds.
  const level = !player.id && /^Computer (\d)$/.exec(player.name)?.[1];
  if (level) return t("player-computer", { level });
  return !player.id && player.name === "Deleted player" ? t("player-deleted") : player.name;
}

/** @param {Player} player */
export const ratingText = ({ rating }) =>
  rating ? `${Math.round(rating.value)}${rating.provisional ? "?" : ""}` : "";

/**
 * Minutes and increment, as in `3+2` or `0:30+0`, or else the days for a move.
 * @param {TimeControl | null | undefined} clock
 * @param {number | null} [days]
 */
export function clockText(clock, days) {
  if (!clock) return days ? t("clock-days", { days }) : t("clock-none");
  const start = clock.initial_s % 60 ? clockFace(clock.initial_s * 1000, false) : clock.initial_s / 60;
  return `${start}+${clock.increment_s ?? 0}`;
}

/** @param {string} english */
function placeName(english) {
  const key = `place-${english.toLowerCase().replaceAll(" ", "-")}`;
  return key in messages ? t(key) : english;
}

/**
 * A name that the server made up, such as "Alderbrook Villa" or "Untitled". Any other is left alone.
 * @param {string} name
 */
function madeUpName(name) {
  if (["Untitled", "Deleted house", "Hidden house"].includes(name)) return placeName(name);
  const [, word = "", kind] = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  for (let cut = 1; cut < word.length; cut++) {
    const keys = [`stem-${word.slice(0, cut)}`, `site-${word.slice(cut)}`, `kind-${kind}`];
    const parts = keys.map((key) => messages[`place-${key.toLowerCase()}`]?.join(""));
    if (parts.every(Boolean)) return t("place-generated", { stem: parts[0], site: parts[1], kind: parts[2] });
  }
  return name;
}

/**
 * Built-in houses are known by their ids, which are short words.
 * @param {{house_id?: string | null, house_name?: string | null}} where
 */
export const houseName = ({ house_id, house_name }) =>
  house_name && (/^[a-z-]{1,21}$/.test(house_id ?? "") ? placeName(house_name) : madeUpName(house_name));

/**
 * An author's own words are left alone.
 * @param {House} house
 * @returns {House}
 */
export function translated(house) {
  const rooms = house.rooms.map((room) => ({ ...room, name: room.name && placeName(room.name) }));
  const name = houseName({ house_id: house.id, house_name: house.name }) ?? "";
  if (house.author) return house.name === "Untitled" ? { ...house, name } : house;
  return { ...house, name, rooms };
}

/** @param {House} house @param {string} space */
export const spaceName = (house, space) =>
  space === "outside" ? t("space-outside") : (house.rooms.find((room) => room.id === space)?.name ?? space);

/** @param {House} house */
export const sizeText = (house) =>
  `${t("count-rooms", { count: house.rooms.length })}, ${t("count-walls", { count: house.walls.length })}`;

/**
 * A slow game's time, in its two largest units.
 * @param {number} ms
 */
export function spanText(ms) {
  const minutes = Math.ceil(ms / 60_000);
  const parts = {
    days: Math.floor(minutes / 1440),
    hours: Math.floor(minutes / 60) % 24,
    minutes: minutes % 60,
  };
  return t(parts.days ? "span-days" : parts.hours ? "span-hours" : "span-minutes", parts);
}

/**
 * A time within days of now, which needs no year.
 * @param {string | number} time
 */
export const dueText = (time) =>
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
