/** Points over a week, a month or all time. */

/** @import {Period, Standing, Standings} from "../core/shapes.js" */
import { csvButton, Filters } from "../boards/filters.js";
import { pager, pointsColumn, rankedTable } from "../boards/ranked-list.js";
import * as api from "../core/api.js";
import { formatDay, formatDays } from "../core/dates.js";
import { h } from "../core/dom.js";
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
  const fetch = () => api.standings({ ...which, ...filters.paging });
  const [list, rulesets, groups] = await Promise.all([
    selfRefreshing(fetch, (standings) => drawStandings(standings, filters), signal, "standings"),
    api.rulesets(),
    api.groups(),
  ]);

  /** @type {import("../ui/controls.js").Options} */
  const options = rulesets.map(({ id }) => [id, rulesetName(id)]);
  options.unshift(["", t("standings.overall")]);
  const onPick = (/** @type {string} */ other) => filters.change({ ruleset: other });
  const csv = csvButton("/standings.csv", which, `standings-${period}-${ruleset ?? "overall"}`);
  const content = [
    pageHead(t("leaderboard"), null, filters.spans(spanOf(period), ruleset)),
    filters.bar({ options, chosen: ruleset ?? "", onPick }, groups, { withWins: false }),
    h("section", "panel", list),
    panel(t("points"), h("p", "muted", t("standings.formula")), h("div", "actions", csv)),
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
  /** @type {import("../boards/ranked-list.js").Column<Standing>[]} */
  const columns = [pointsColumn(), { heading: t("games"), cell: (row) => row.games }];
  return [
    stepper(
      periodName(standings.period),
      [t("standings.earlier"), earlier && filters.address({ period: earlier })],
      [t("standings.later"), later && filters.address({ period: later })],
    ),
    rankedTable(standings, columns, t("standings.empty")),
    pager(standings, filters.pageAt),
  ];
}

/** @param {string} period A span, or a past one as "2026-W52" or "2026-12". */
function spanOf(period) {
  if (!/^\d/.test(period)) return period;
  return period.includes("W") ? "week" : "month";
}

/** @param {Period} period */
function periodName({ id, first_day, last_day }) {
  if (!first_day || !last_day) return t("span.all");
  return spanOf(id) === "week" ? formatDays(first_day, last_day) : formatDay(first_day, "month");
}
