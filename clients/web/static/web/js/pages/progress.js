/** How far from par I finish as time goes by, and how early my games are lost. */

import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { setQuery } from "../core/router.js";
import { progress } from "../training/api.js";
import { practiceHead } from "../training/tabs.js";
import { barList } from "../ui/bar-chart.js";
import { figures, gradeOfDistance, linkRow, panel, waitingNote } from "../ui/components.js";
import { emptyOffer, rulesetPicker } from "../ui/controls.js";
import { dot, filledLine, lineChart } from "../ui/line-chart.js";

const LOSSES_LISTED = 3;
const REVIEWING_MS = 3000;
const FIFTHS = /** @type {const} */ ([1, 2, 3, 4, 5]);

/** @type {Page} */
export async function progressPage({ query, redrawEachMinute, redrawIn }) {
  redrawEachMinute();
  const [all] = await Promise.all([progress(), useFeature("training")]);
  const mostPlayed = all.toSorted((one, other) => other.games - one.games);
  const record = mostPlayed.find(({ ruleset }) => ruleset === query.ruleset) ?? mostPlayed.at(0);
  const title = t("tab.progress");
  if (!record) {
    const none = emptyOffer(t("progress.none"), t("trouble.home"), "/");
    return { title, content: [practiceHead("progress"), panel(title, none)] };
  }

  const played = mostPlayed.map(({ ruleset }) => ruleset);
  const picker = rulesetPicker(played, record.ruleset, (ruleset) => setQuery({ ruleset }));
  if (record.losing_move.unreviewed) redrawIn(REVIEWING_MS);
  return { title, content: [practiceHead("progress"), picker, panels(record)] };
}

/** @param {number} distance */
const overParText = (distance) =>
  distance.toLocaleString(locale(), { signDisplay: "exceptZero", maximumFractionDigits: 1 });

/** @param {Api.RulesetProgress} record */
function panels(record) {
  const { games, over_par, weeks, recent } = record;
  const atPar = weeks.reduce((sum, week) => sum + week.at_par, 0);
  const byWeek = weeks.map((each) => ({ ...each, date: each.week }));
  return [
    panel(
      t("profile.spread"),
      figures([
        [t("games"), games],
        [t("progress.average"), overParText(over_par)],
        [t("profile.atPar"), atPar],
      ]),
      recent.length > 1
        ? distanceChart(t("progress.byGame"), recent)
        : h("p", "muted", t("progress.oneGame")),
      byWeek.length > 1 && distanceChart(t("progress.byWeek"), byWeek),
      h("p", "legend muted", t("progress.counted")),
    ),
    losingMovePanel(record),
  ];
}

/**
 * Par is at the top, as in a review, so a line that rises is good news.
 * @param {string} caption
 * @param {{date: string, over_par: number}[]} series Oldest first, two at least.
 */
function distanceChart(caption, series) {
  const worst = Math.ceil(Math.max(3, ...series.map(({ over_par }) => over_par)));
  /** @type {import("../ui/line-chart.js").Point[]} */
  const points = series.map(({ over_par }, index) => [
    (100 * index) / (series.length - 1),
    (100 * over_par) / worst,
  ]);
  const day = (/** @type {number} */ index) => formatDay(series[index].date, "short");
  const { element } = lineChart({
    label: `${caption}: ${series.map(({ over_par }) => overParText(over_par)).join("; ")}`,
    scale: [t("par"), overParText(worst)],
    axis: [day(0), day(series.length - 1)],
    shapes: filledLine(points),
    marks: points.map((point, index) => dot(point, gradeOfDistance(series[index].over_par))),
  });
  return h("figure", "progress-chart", h("figcaption", "muted", caption), element);
}

/** @param {Api.RulesetProgress} record */
function losingMovePanel({ recent, losing_move: { median, fifths, unreviewed } }) {
  const waiting = unreviewed > 0 && waitingNote(t("progress.reviewing", { n: unreviewed }));
  if (median === null)
    return panel(t("progress.losing"), waiting || h("p", "muted", t("progress.noLosses")));

  const losses = recent
    .filter(({ losing_move }) => losing_move)
    .slice(-LOSSES_LISTED)
    .reverse()
    .map(({ submission, date, over_par, losing_move }) =>
      linkRow(
        `/result/${submission}?review=1`,
        t("review.moveNumber", { move: losing_move ?? 0 }),
        `${formatDay(date, "short")} · ${t("result.overPar", { n: over_par })}`,
        h("span", "button small", t("review")),
      ),
    );
  const bars = barList(FIFTHS.map((fifth) => [t(`progress.fifth.${fifth}`), fifths[fifth - 1]]));
  return panel(
    t("progress.losing"),
    h("p", "verdict", t("progress.median", { move: Math.round(median) })),
    h("figure", "fifths", h("figcaption", "muted", t("progress.fifths")), bars),
    waiting,
    losses.length > 0 && [h("h3", {}, t("progress.latest")), h("ul", "rows", losses)],
  );
}
