/** Seasons with their podiums, past champions, and a season's sheet to print. */

import { podiumOf } from "../boards/podium.js";
import { countsNote, periodName, seasonDays, standingsTable } from "../boards/tables.js";
import * as api from "../core/api.js";
import { formatDays } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { emptyNote, linkRow, listPanel, panel, playerName, titledView } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { SHEET_ROWS, sheetView } from "../ui/displays.js";
import { leagueName } from "../ui/words.js";

/** @type {Page} */
export async function seasonsPage({ follow, redrawEachMinute }) {
  follow("standings");
  redrawEachMinute();
  const [seasons, { today }] = await Promise.all([api.seasons(), api.calendar()]);
  const list = seasons.length
    ? [championsPanel(seasons), ...seasons.map((season) => seasonPanel(season, today))]
    : emptyNote(t("seasons.none"));
  return titledView(t("seasons"), t("seasons.about"), [list]);
}

/** @param {Api.Season[]} seasons */
function championsPanel(seasons) {
  const rows = seasons
    .filter(({ over }) => over)
    .flatMap(({ period, name, podium, podium_more }) => {
      const champions = podium
        .filter(({ rank }) => rank === 1)
        .map(({ player }, index) => [index > 0 && ", ", h("bdi", {}, playerName(player))]);
      const more = podium_more > 0 &&
        podium.at(-1)?.rank === 1 && [" ", t("entrants.more", { n: podium_more })];
      return champions.length
        ? linkRow(`/standings?period=${period}`, [champions, more], name)
        : [];
    });
  return listPanel(t("seasons.champions"), rows);
}

/** @param {Api.Season} season @param {string} today */
function seasonPanel({ period, name, first_day, last_day, counts, over, complete, podium }, today) {
  const state = over ? "over" : first_day > today ? "coming" : "running";
  const links = [
    linkButton(t("standings"), `/standings?period=${period}`, { kind: "small" }),
    linkButton(t("sheet"), `/seasons/${period}/sheet`, { kind: "small" }),
    over && linkButton(t("certificates"), `/certificates?period=${period}`, { kind: "small" }),
  ];
  const places = [
    !complete && h("p", "callout", t("standings.counting")),
    seasonPodium(podium) ?? (complete && emptyNote(t("standings.empty"))),
  ];
  return panel(
    h("bdi", {}, name),
    h("p", "muted", formatDays(first_day, last_day), " · ", t(`season.${state}`)),
    countsNote(counts),
    state !== "coming" && [places, h("div", "actions", links)],
  );
}

/** @param {Api.Standing[]} rows */
const seasonPodium = (rows) =>
  podiumOf(rows, ({ points }) => h("span", {}, t("season.points", { n: points })));

/** @type {Page} */
export async function seasonSheetPage({ params, redrawEachMinute }) {
  redrawEachMinute();
  const season = (await api.seasons()).find(({ period }) => period === params.season);
  if (!season) throw new ApiError({ code: "not_found", status: 404 });
  const { period, over, complete } = season;
  const standings = await api.upTo((query) => api.standings({ ...query, period }), SHEET_ROWS);
  const facts = [
    leagueName(),
    seasonDays(standings.period),
    t(over ? "season.over" : "season.notFinal"),
    t("players", { n: standings.count }),
  ];
  return sheetView(
    periodName(standings.period),
    facts,
    [t("seasons"), "/seasons"],
    complete && seasonPodium(standings.results),
    standingsTable({ ...standings, me: null }),
    standings.next && h("p", "callout", t("sheet.cut", { n: standings.results.length })),
    countsNote(season.counts, "muted small-print"),
    h("p", "muted small-print", t("standings.formula")),
  );
}
