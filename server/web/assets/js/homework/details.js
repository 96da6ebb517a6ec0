// A set's title, due date and note: their fields, and how they are shown.

import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { field } from "../parts/forms.js";

/** @typedef {Pick<Schemas["HomeworkSummary"], "title" | "note" | "due_at">} Details */

/**
 * The day of `date` in the reader's time zone, as a date field has it: 2027-01-09.
 * @param {Date} date
 */
const dayOf = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((number) => String(number).padStart(2, "0"))
    .join("-");

/**
 * The last second of a day in the reader's time zone.
 * @param {string} day
 */
const endOf = (day) => new Date(`${day}T23:59:59`).toISOString();

/**
 * The end of the day that is so many days after today. A day need not have 24 hours.
 * @param {number} days
 */
export function dueIn(days) {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return endOf(dayOf(date));
}

/** @param {string | null} dueAt */
const dueDay = (dueAt) => (dueAt ? dayOf(new Date(dueAt)) : "");

/** @param {string} [title] What the field has to begin with. */
export const titleField = (title) =>
  field("set-title", h("input", { name: "title", value: title, required: true, autocomplete: "off" }));

/** @param {Details} details What the fields have to begin with. */
export const detailFields = ({ title, note, due_at }) => [
  titleField(title),
  field("set-due", h("input", { type: "date", name: "due", value: dueDay(due_at), max: dueDay(dueIn(365)) })),
  field("set-note", h("textarea", { class: "prose", name: "note", rows: 2 }, note)),
];

/**
 * What `detailFields` hold, for a request. A day that is still that of `storedDueAt` is left out, so that a
 * teacher in another time zone does not move the hour by accident.
 * @param {import("../parts/forms.js").Values} values
 * @param {string | null} storedDueAt
 */
export function readDetails({ title, note, due }, storedDueAt) {
  if (due === dueDay(storedDueAt)) return { title, note };
  return { title, note, due_at: due ? endOf(due) : null };
}

/** @param {Details} set */
export const isOverdue = ({ due_at }) => !!due_at && Date.parse(due_at) < Date.now();

/**
 * Says when the set is due. It has the hour too if that is not the end of the reader's own day.
 * @param {Details} set
 */
export function dueText(set) {
  if (!set.due_at) return "";
  const date = new Date(set.due_at);
  const isEndOfDay = date.getHours() === 23 && date.getMinutes() === 59;
  /** @type {Intl.DateTimeFormatOptions} */
  const hour = isEndOfDay ? {} : { hour: "numeric", minute: "2-digit" };
  const language = document.documentElement.lang;
  const day = date.toLocaleString(language, { weekday: "long", day: "numeric", month: "long", ...hour });
  return t(isOverdue(set) ? "set-was-due" : "set-is-due", { day });
}

/** @param {Details} set */
export const noteOf = ({ note }) => note && h("p", { class: "quote set-note", dir: "auto" }, note);
