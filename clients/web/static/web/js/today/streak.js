import { addDays, formatDay } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";

const WEEK = 7;

/** @param {Api.Today} today One voided deal excuses its whole day. */
export function streakPanel({ date: today, streak: n, results, void_days }) {
  /** @param {string} day */
  const playedOn = (day) => results.some(({ date, status }) => date === day && status !== "void");
  const days = Array.from({ length: WEEK }, (_, index) => {
    const day = addDays(today, index + 1 - WEEK);
    const state = playedOn(day) ? "played" : void_days.includes(day) ? "void" : "missed";
    const label = `${formatDay(day, "full")}: ${t(`streak.${state}`)}`;
    const sign = { played: icon("check"), void: icon("pause"), missed: null }[state];
    const mark = h("span", { class: state, role: "img", "aria-label": label }, sign);
    const weekday = formatDay(day, "weekday").slice(0, 2);
    return h("li", {}, mark, h("small", { "aria-hidden": true }, weekday));
  });
  const ifUnplayed = void_days.includes(today) ? "excused" : n ? "keep" : "begin";
  return h(
    "section",
    "panel spread streak",
    h(
      "div",
      "words",
      h("h2", "beside", icon("streak"), n ? t("streak.days", { n }) : t("streak.none")),
      h("p", "muted", t(playedOn(today) ? "streak.safe" : `streak.${ifUnplayed}`)),
    ),
    h("ol", "week", days),
  );
}
