/** Points over a day, a week, a month, a season, a year or all time. */

import { anyBots, Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { countsNote, spanOf, standingsTable } from "../boards/tables.js";
import { csvButton, embedButton, resultsButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { linkButton, rulesetPicker } from "../ui/controls.js";
import { actionPanel, pageHead, plainPanel } from "../ui/components.js";

/** @type {Page} */
export async function standingsPage({ query, follow, keep, redrawEachMinute }) {
  const { period = "week", ruleset } = query;
  follow("standings");
  if (query.group) follow(`groups/${query.group}`);
  redrawEachMinute();
  const filters = new Filters(query);
  const which = { ...filters.whose, period, ruleset };
  const [standings, rulesets, groups, seasons, calendar, hasBots, teams] = await Promise.all([
    api.standings({ ...which, ...filters.paging }),
    keep("rulesets", async () =>
      api.activeRulesets(ruleset, ...(await api.rulesetsPlayed({ period }))),
    ),
    keep("groups", api.groups),
    keep("seasons", api.seasons),
    keep("calendar", api.calendar),
    keep("bots", anyBots),
    keep("teams", () => api.get("/teams")),
  ]);

  const list = plainPanel(
    filters.periodHead(standings.period, calendar),
    countsNote(standings.period.counts, "centred muted"),
    standingsTable(standings),
    pager(standings, filters.pageAt),
  );
  const picker = rulesetPicker(["", ...rulesets.map(({ id }) => id)], ruleset ?? "", (other) =>
    filters.change({ ruleset: other }),
  );
  const tools = [
    csvButton("/standings.csv", which, `standings-${period}-${ruleset ?? "overall"}`),
    resultsButton(standings.period),
    !which.group && embedButton([t("embed.this"), withQuery("/standings", which)]),
  ];
  const content = [
    pageHead(t("leaderboard"), null, filters.spans(spanOf(period), ruleset, seasons, calendar)),
    filters.bar(picker, groups, standings, { hasBots }),
    list,
    teams.results.length > 0 && linkPanel("teams"),
    seasons.length > 0 && linkPanel("seasons"),
    actionPanel(t("points"), t("standings.formula"), tools),
    linkPanel("ratings"),
  ];
  return { title: t("standings"), content, reveal: filters.rowToReveal(list) };
}

/** @param {"teams" | "seasons" | "ratings"} page */
function linkPanel(page) {
  const link = linkButton(t(`${page}.open`), `/${page}`, { kind: "small" });
  return actionPanel(t(page), t(`${page}.about`), link);
}
