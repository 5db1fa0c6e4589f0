/** The calendar of past deals, and one day of it. */

import * as api from "../core/api.js";
import { addDays, daysOfMonth, formatDay, weekdayOf } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { practiceHead } from "../training/tabs.js";
import { challengeRow, myGamesOn } from "../ui/challenge-list.js";
import { stepper } from "../ui/controls.js";
import { emptyNote, gradeOf, plainPanel } from "../ui/components.js";

const GRADES = /** @type {const} */ (["at-par", "near-par", "off-par"]);

/** @type {Page} */
export async function archivePage({ query, redrawEachMinute }) {
  redrawEachMinute();
  const [calendar] = await Promise.all([api.calendar(query.month), useFeature("training")]);
  const days = daysOfMonth(query.month ?? calendar.today.slice(0, 7));
  const [first, last] = [days[0], days[days.length - 1]];
  const results = await api.myResults(first, last);

  const monthOf = (/** @type {string} */ day) => `/archive?month=${day.slice(0, 7)}`;
  const monday = addDays(first, -weekdayOf(first));
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    h("small", { "aria-hidden": true }, formatDay(addDays(monday, index), "weekday")),
  );
  const cells = days.map((day) => dayCell(day, calendar, results));
  cells[0].style.gridColumnStart = `${weekdayOf(first) + 1}`;
  const legend = GRADES.map((grade) => h("li", {}, h("i", `dot ${grade}`), t(`grade.${grade}`)));

  const month = plainPanel(
    stepper(
      formatDay(first, "month"),
      [t("archive.earlier"), first > (calendar.first_day ?? first) && monthOf(addDays(first, -1))],
      [t("archive.later"), last < calendar.today && monthOf(addDays(last, 1))],
    ),
    h("div", "calendar", weekdays, cells),
    h("ul", "key cluster muted", legend),
    h("p", "centred muted", t("archive.about")),
    calendar.void_days.length > 0 && h("p", "callout", t("archive.void")),
  );
  return { title: t("tab.archive"), content: [practiceHead("archive"), month] };
}

/** @param {string} day @param {Api.Calendar} calendar @param {Api.Result[]} results */
function dayCell(day, { days, void_days, today }, results) {
  const number = Number(day.slice(8));
  if (!days[day]) return h("span", { "aria-hidden": true }, number);
  const played = results.filter(({ date, status }) => date === day && status !== "void");
  const isVoid = void_days.includes(day);
  const facts = [
    formatDay(day, "full"),
    t("archive.played", { played: played.length, deals: days[day].length }),
    isVoid && t("streak.void"),
  ];
  const link = {
    href: `/day/${day}`,
    class: isVoid ? "void" : null,
    "aria-label": facts.filter(Boolean).join(", "),
    "aria-current": day === today ? "date" : null,
  };
  const dots = played.map((result) => h("i", `dot ${gradeOf(result)}`));
  return h("a", link, number, h("span", "dots cluster", dots));
}

/** @type {Page} */
export async function dayPage({ params: { date }, redrawEachMinute }) {
  redrawEachMinute();
  const [challenges, mine, { today, first_day }] = await Promise.all([
    api.challenges(date),
    myGamesOn(date),
    api.calendar(),
    useFeature("training"),
  ]);
  const rows = challenges.map((challenge) => {
    const row = challengeRow(challenge, mine);
    row.append(furtherLinks(challenge));
    return row;
  });
  const day = plainPanel(
    stepper(
      formatDay(date, "full"),
      [t("day.earlier"), date > (first_day ?? date) && `/day/${addDays(date, -1)}`],
      [t("day.later"), date < today && `/day/${addDays(date, 1)}`],
    ),
    rows.length ? h("ul", "rows", rows) : emptyNote(t("day.none")),
  );
  return { title: formatDay(date, "long"), content: [practiceHead("archive"), day] };
}

/** @param {Api.Challenge} challenge */
function furtherLinks({ id, closed }) {
  const solution = closed && h("a", { href: `/solution/${id}` }, t("solution"));
  return h("p", "links", h("a", { href: `/board/${id}` }, t("leaderboard")), solution);
}
