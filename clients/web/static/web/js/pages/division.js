/** My division, and any other by its number. */

import { csvButton, embedButton } from "../boards/tools.js";
import { get } from "../core/api.js";
import { addDays, weekOf } from "../core/dates.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { listOf, t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { allMatches, myMatches } from "../divisions/fixtures.js";
import { divisionTable, weekName } from "../divisions/table.js";
import { actionRow, pageHead, panel, plainPanel } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";

const WAITING_MS = 5000;

/** @type {Page} */
export async function myDivisionPage({ query, follow, redrawEachMinute, redrawIn }) {
  /** @type {[Api.MyDivision | null, unknown]} */
  const [mine] = await Promise.all([
    me() && get("/me/division", { week: query.week }),
    useFeature("divisions"),
  ]);
  if (!mine) return view(t("divisions"), null, note(t("division.visitor")));
  follow("standings");
  redrawEachMinute();
  if (mine.status === "waiting") redrawIn(WAITING_MS);

  const earlier = `/division?week=${weekOf(addDays(mine.monday, -7))}`;
  const weeks = actionRow(
    link(t("division.earlier"), earlier),
    query.week && link(t("division.thisWeek"), "/division"),
  );
  const { number, tier, status } = mine;
  if (number && tier) return divisionView({ ...mine, number, tier }, weeks);
  const why = query.week && status === "newcomer" ? "absent" : status;
  const top = mine.divisions > 0 && link(t("division.top"), addressOf(1, mine.week));
  const text = why === "drawn" ? "" : t(`division.${why}`);
  return view(t("divisions"), weekName(mine), note(text, top), myMatches(mine.matches), weeks);
}

/** @type {Page} */
export async function divisionPage({ params, query, follow, redrawEachMinute }) {
  const [division] = await Promise.all([
    get(`/divisions/${params.number}`, { week: query.week }),
    useFeature("divisions"),
  ]);
  follow("standings");
  redrawEachMinute();
  return divisionView(division, me() && actionRow(link(t("division.mine"), "/division")));
}

/** @param {Api.Division} division @param {Child} more */
function divisionView(division, more) {
  const { number, tier, week, divisions, matches, results, ended } = division;
  const move = ended && results.find(({ player }) => player.id === me()?.id)?.move;
  const tools = actionRow(
    number > 1 && link(t("division.above"), addressOf(number - 1, week)),
    number < divisions && link(t("division.below"), addressOf(number + 1, week)),
    ended && link(t("certificates"), `/certificates?period=${week}`),
    csvButton(`/divisions/${number}/table.csv`, { week }, `${week}-division-${number}`),
    embedButton([t("division.embed"), `/divisions/${number}`]),
  );
  return view(
    t("division.number", { number }),
    [weekName(division), tier !== number && ` · ${t("division.tier", { tier })}`],
    move && h("p", "callout", t(`division.you.${move}`)),
    plainPanel(divisionTable(division), tools),
    myMatches(matches),
    allMatches(matches),
    more,
  );
}

/** @param {string} title @param {Child} subtitle @param {Child[]} parts */
function view(title, subtitle, ...parts) {
  const rules = listOf("division.rules").map((text) => h("p", "muted", text));
  const how = panel(t("division.how"), rules);
  return { title, content: h("div", "parts", pageHead(title, subtitle), ...parts, how) };
}

/** @param {string} text @param {Child} [more] */
const note = (text, more) =>
  plainPanel(
    h("p", {}, text),
    actionRow(linkButton(t("division.play"), "/", { kind: "primary" }), more),
  );

/** @param {string} label @param {string} href */
const link = (label, href) => linkButton(label, href, { kind: "small" });

/** @param {number} number @param {string} week */
const addressOf = (number, week) => withQuery(`/divisions/${number}`, { week });
