// Words in the reader's language, from the Fluent catalogs that the server has parsed.

import { context } from "./context.js";

/** @typedef {string | {name: string, cases?: Record<string, Part[]>, otherwise?: string}} Part */

const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
/** @type {Record<string, Part[]>} */
const messages = await (await fetch(`${context.assets}/messages/${language}.json`)).json();

/** @param {Part[]} parts @param {Record<string, unknown>} values @returns {string} */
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

/** A name, with bots and the computer labelled. @param {Player} player */
export const playerName = (player) =>
  ["computer", "bot", "deleted"].includes(player.kind) ? t(`player-${player.kind}`, player) : player.name;

/** @param {Player} player */
export const ratingText = ({ rating }) =>
  rating ? `${Math.round(rating.value)}${rating.provisional ? "?" : ""}` : "";

/** Minutes and increment, as in `3+2`. @param {TimeControl | null | undefined} clock */
export function clockText(clock) {
  if (!clock) return t("clock-none");
  const start = clock.initial_s % 60 ? t("count-seconds", { count: clock.initial_s }) : clock.initial_s / 60;
  return `${start}+${clock.increment_s ?? 0}`;
}

/** @param {string} english */
function placeName(english) {
  const key = `place-${english.toLowerCase().replaceAll(" ", "-")}`;
  return key in messages ? t(key) : english;
}

/** Only built-in houses, whose ids are short words, have names to translate. @param {{house_id?: string | null, house_name?: string | null}} where */
export const houseName = ({ house_id, house_name }) =>
  house_name && /^[a-z-]{1,21}$/.test(house_id ?? "") ? placeName(house_name) : house_name;

/** An author's own words are left alone. @param {House} house @returns {House} */
export function translated(house) {
  const rooms = house.rooms.map((room) => ({ ...room, name: room.name && placeName(room.name) }));
  return house.author ? house : { ...house, name: placeName(house.name), rooms };
}

/** @param {House} house @param {string} space */
export const spaceName = (house, space) =>
  space === "outside" ? t("space-outside") : (house.rooms.find((room) => room.id === space)?.name ?? space);

/** @param {House} house */
export const sizeText = (house) =>
  `${t("count-rooms", { count: house.rooms.length })}, ${t("count-walls", { count: house.walls.length })}`;

/** @param {string} time */
export const dateText = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
