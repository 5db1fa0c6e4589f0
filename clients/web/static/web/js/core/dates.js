/** A league's day is a date without a zone ("2026-12-25"), so it is read and written as UTC. */

import { locale } from "./i18n.js";

const DAY_MS = 86_400_000;

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  full: { weekday: "long", day: "numeric", month: "long" },
  long: { day: "numeric", month: "long", year: "numeric" },
  short: { day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  weekday: { weekday: "short" },
};

/**
 * @param {string} day Or a moment, whose day is the one in the visitor's own zone.
 * @param {"full" | "long" | "short" | "month" | "weekday"} style
 */
export function formatDay(day, style) {
  const timeZone = day.includes("T") ? undefined : "UTC";
  const text = new Date(day).toLocaleDateString(locale(), { ...STYLES[style], timeZone });
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {string} first @param {string} last */
export const formatDays = (first, last) =>
  new Intl.DateTimeFormat(locale(), { ...STYLES.long, timeZone: "UTC" }).formatRange(
    new Date(first),
    new Date(last),
  );

/**
 * A moment, in the visitor's own zone.
 * @param {string} moment
 */
export function formatMoment(moment) {
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  return new Date(moment).toLocaleString(locale(), { day: "numeric", month: "long", ...time });
}

/** @param {string} day @param {number} days */
export const addDays = (day, days) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/**
 * From 0 for Monday, on which the league's weeks begin.
 * @param {string} day
 */
export const weekdayOf = (day) => (new Date(day).getUTCDay() + 6) % 7;

/** @param {string} day @returns {string} Its ISO week, as "2026-W52". */
export function weekOf(day) {
  const thursday = addDays(day, 3 - weekdayOf(day));
  const year = thursday.slice(0, 4);
  const week = Math.floor((Date.parse(thursday) - Date.parse(year)) / DAY_MS / 7) + 1;
  return `${year}-W${`${week}`.padStart(2, "0")}`;
}

/** @param {string} month As "2026-12". */
export function daysOfMonth(month) {
  const days = Array.from({ length: 31 }, (_, index) => addDays(`${month}-01`, index));
  return days.filter((day) => day.startsWith(month));
}
