/** The teams' standings, for each period. */

import { Filters, spanPicker } from "../boards/filters.js";
import { spanOf } from "../boards/tables.js";
import { allTeams, loadTeams, teamStandings, teamsTable } from "../boards/teams.js";
import { csvButton, embedButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { actionPanel, emptyNote, pageHead, plainPanel, titledView } from "../ui/components.js";

/** @type {Page} */
export async function teamsPage({ query, follow, keep, redrawEachMinute }) {
  const { period = "week" } = query;
  follow("standings");
  redrawEachMinute();
  const [standings, teams, seasons, calendar] = await Promise.all([
    teamStandings(period),
    allTeams(),
    keep("seasons", api.seasons),
    keep("calendar", api.calendar),
    keep("words", loadTeams),
  ]);
  const title = t("teams");
  if (!teams.results.length) return titledView(title, null, [emptyNote(t("teams.none"))]);

  const filters = new Filters(query);
  const spans = spanPicker(spanOf(period), seasons, calendar, (span) =>
    filters.change({ period: span }),
  );
  const { id, complete } = standings.period;
  const list = plainPanel(
    filters.periodHead(standings.period, calendar),
    !complete && h("p", "callout", t("standings.counting")),
    teamsTable(standings.results, teams.me.today),
  );
  const tools = [
    csvButton("/teams/standings.csv", { period }, `teams-${id}`),
    embedButton([t("embed.this"), withQuery("/teams", { period })]),
  ];
  const rule = actionPanel(t("points"), t("teams.rule"), tools);
  return { title, content: [pageHead(title, myTeam(teams), spans), list, rule] };
}

/** @param {Api.Teams} teams */
function myTeam({ results, me }) {
  const [today, tomorrow] = [me.today, me.tomorrow].map((mine) =>
    results.find(({ id }) => id === mine),
  );
  const move = tomorrow ? t("teams.moves", { team: tomorrow.name }) : t("teams.leaves");
  const sentences = [
    today && t("teams.playsFor", { team: today.name }),
    today !== tomorrow && move,
  ];
  return sentences.filter(Boolean).join(" ") || null;
}
