/** Points over a day, a week, a month, a season, a year or all time. */

/** @import {Period, Standings} from "../core/shapes.js" */
import { Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { periodName, seasonDays, spanOf, standingsTable } from "../boards/tables.js";
import { csvButton, embedButton, resultsButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { linkButton, stepper } from "../ui/controls.js";
import { pageHead, panel } from "../ui/components.js";
import { selfRefreshing } from "../ui/self-refreshing.js";
import { rulesetName } from "../ui/words.js";

/** @type {import("../core/router.js").Page} */
export async function standingsPage({ query, signal }) {
  const { period = "week", ruleset } = query;
  const filters = new Filters(query);
  const which = { ...filters.whose, period, ruleset };
  /** @type {Period} */
  let shown;
  async function fetch() {
    const standings = await api.standings({ ...which, ...filters.paging });
    shown = standings.period;
    return standings;
  }
  const [list, rulesets, groups, seasons, { today }] = await Promise.all([
    selfRefreshing(fetch, (standings) => drawStandings(standings, filters), signal, "standings"),
    api.rulesetsPlayed({ period }).then((played) => api.activeRulesets(ruleset, ...played)),
    api.groups(),
    api.seasons(),
    api.calendar(),
  ]);

  /** @type {import("../ui/controls.js").Options} */
  const options = rulesets.map(({ id }) => [id, rulesetName(id)]);
  options.unshift(["", t("standings.overall")]);
  const onPick = (/** @type {string} */ other) => filters.change({ ruleset: other });
  const csv = csvButton("/standings.csv", which, `standings-${period}-${ruleset ?? "overall"}`);
  const tools = [
    csv,
    resultsButton(() => shown),
    !which.group && embedButton([t("embed.this"), withQuery("/standings", which)]),
  ];
  const content = [
    pageHead(t("leaderboard"), null, filters.spans(spanOf(period), ruleset, seasons, today)),
    filters.bar({ options, chosen: ruleset ?? "", onPick }, groups, { withWins: false }),
    h("section", "panel", list),
    seasons.length > 0 &&
      panel(
        t("seasons"),
        h("p", "muted", t("seasons.about")),
        h("div", "actions", linkButton(t("seasons.open"), "/seasons", { kind: "small" })),
      ),
    panel(t("points"), h("p", "muted", t("standings.formula")), h("div", "actions", tools)),
    panel(
      t("ratings"),
      h("p", "muted", t("ratings.about")),
      h("div", "actions", linkButton(t("ratings.open"), "/ratings", { kind: "small" })),
    ),
  ];
  return { title: t("standings"), content, reveal: filters.rowToReveal(list) };
}

/** @param {Standings} standings @param {Filters} filters */
function drawStandings(standings, filters) {
  const { earlier, later } = standings.period;
  const days = seasonDays(standings.period);
  return [
    stepper(
      periodName(standings.period),
      [t("standings.earlier"), earlier && filters.address({ period: earlier })],
      [t("standings.later"), later && filters.address({ period: later })],
    ),
    days && h("p", "centred muted", days),
    standingsTable(standings),
    pager(standings, filters.pageAt),
  ];
}
