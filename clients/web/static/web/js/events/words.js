/** An event's times and figures, in words. */

import { clock, formatClock } from "../core/clock.js";
import { h } from "../core/dom.js";
import { locale, lookUp, t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { joinFacts, playerName } from "../ui/components.js";

export const MINUTES_IN = { day: 1440, hour: 60, minute: 1 };

/** @param {Api.EventPreview} event */
export const isHost = ({ host }) => host !== null && host.id === me()?.id;

/** @param {Api.EventPreview} event */
export const isOver = ({ status }) => status === "closed" || status === "cancelled";

/** @param {Pick<Api.LeagueEvent, "id" | "kind">} event */
export const eventAddress = ({ id, kind }) => (kind === "race" ? `/race/${id}` : `/events/${id}`);

/** @param {number} minutes As "1 hour 30 minutes". */
export function formatMinutes(minutes) {
  let left = minutes;
  const parts = Object.entries(MINUTES_IN).map(([unit, size]) => {
    const count = Math.floor(left / size);
    left %= size;
    return count && count.toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
  });
  return parts.filter(Boolean).join(" ");
}

/** @param {string} label @param {string} moment */
export function clockTo(label, moment) {
  /** @param {number} ms */
  function format(ms) {
    const minutes = ms / 60_000;
    if (minutes < MINUTES_IN.day) return formatClock(ms);
    return formatMinutes(minutes - (minutes % MINUTES_IN.hour));
  }
  return h("p", "event-clock", h("span", "muted", label), clock(moment, format, { role: "timer" }));
}

/**
 * A moment in the visitor's zone, which it names.
 * @param {string | Date} moment
 */
export const formatWhen = (moment) =>
  new Date(moment).toLocaleString(locale(), {
    ...{ weekday: "short", day: "numeric", month: "short" },
    ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
    year: new Date(moment).getFullYear() === new Date().getFullYear() ? undefined : "numeric",
  });

/** @param {number} ms Time played, as "4:05.3". */
export function formatTime(ms) {
  const tenths = Math.floor((ms % 1000) / 100) / 10;
  const fraction = tenths.toLocaleString(locale(), { minimumFractionDigits: 1 }).slice(1);
  return formatClock(ms - (ms % 1000)) + fraction;
}

/** @param {number} ms Fine enough that no winning margin reads as nothing. */
function formatMargin(ms) {
  if (ms >= 60_000) return formatTime(ms);
  const maximumFractionDigits = ms < 1000 ? 3 : 1;
  const seconds = ms / 1000;
  return seconds.toLocaleString(locale(), { style: "unit", unit: "second", maximumFractionDigits });
}

/** @param {number} overPar */
export const overParText = (overPar) => (overPar ? `+${overPar}` : t("par"));

/** @param {number} n As "3rd". */
export function ordinal(n) {
  const form = new Intl.PluralRules(locale(), { type: "ordinal" }).select(n);
  return lookUp(`ordinal.${form}`, { n }) ?? `${n}`;
}

/** @param {Api.Competitor} competitor */
export const botLabel = ({ bot, house }) => (house ? t("event.house") : bot && t("profile.bot"));

/**
 * Where it stands in time.
 * @param {Api.EventPreview} event
 */
export function statusText({ status, opens_at, closes_at }) {
  if (status === "cancelled") return t("event.cancelled");
  if (!opens_at || !closes_at) return t("event.startsOnWord");
  if (status === "closed") return t("event.ended", { when: formatWhen(closes_at) });
  if (status === "open") return t("event.openUntil", { when: formatWhen(closes_at) });
  return t("event.starts", { when: formatWhen(opens_at) });
}

/**
 * Why a row is above the one after it.
 * @param {Api.EventRow} row
 * @param {Api.EventRow | undefined} next
 * @param {Api.TieBreak} tieBreak
 */
export function whyAbove(row, next, tieBreak) {
  if (!row.moved) return t("why.noMove");
  if (!next) return "";
  const name = playerName(next.player);
  if (!next.moved) return t("why.moved", { name });
  if (next.rank === row.rank) return t("why.tied", { name });
  if (next.over_par !== row.over_par)
    return t("why.score", { name, n: next.over_par - row.over_par });
  return tieBreak === "time"
    ? t("why.time", { name, margin: formatMargin(next.milliseconds - row.milliseconds) })
    : t("why.undos", { name, n: next.undos - row.undos });
}

/** @param {Api.LeagueEvent} event */
export const byline = ({ host, rounds }) =>
  joinFacts(t("rounds", { n: rounds.length }), host && t("event.hostedBy", { name: host.name }));
