/** Teams in order: on their own page, embedded, and in a public event. */

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { locale, t, usePart } from "../core/i18n.js";
import { actionRow, emptyNote, panel } from "../ui/components.js";
import { rankCell } from "./ranked-list.js";
import { csvButton } from "./tools.js";

export const loadTeams = () => usePart("teams");
/** @type {() => Promise<Api.Teams>} */
export const allTeams = () => get("/teams");
/** @type {(period: string | undefined) => Promise<Api.TeamStandings>} */
export const teamStandings = (period) => get("/teams/standings", { period });

/**
 * @param {(Api.TeamStanding | Api.TeamEventRow)[]} rows
 * @param {number | null} [mine] My team's id.
 */
export function teamsTable(rows, mine) {
  if (!rows.length) return emptyNote(t("teams.empty"));
  const figure = "points" in rows[0] ? t("points") : t("event.overPar");
  const headings = [
    [t("board.rank"), t("teams.team"), figure].map((text) => h("th", { scope: "col" }, text)),
    h("th", { scope: "col", class: "secondary" }, t("teams.members")),
  ];
  const body = rows.map((row) => {
    const isMine = row.team.id === mine;
    const name = h("span", "name", h("bdi", {}, row.team.name));
    const value = "points" in row ? row.points : row.over_par;
    return h(
      "tr",
      { class: isMine ? "mine" : null },
      rankCell(row),
      h("th", { scope: "row" }, h("div", {}, name, isMine && h("span", "tag", t("teams.mine")))),
      h("td", {}, h("strong", {}, value.toLocaleString(locale()))),
      h("td", "secondary", row.members.toLocaleString(locale())),
    );
  });
  return h("table", "ranking", h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body));
}

/**
 * Nothing, unless it is a public event that has opened in a league with teams.
 * @param {Api.LeagueEvent} event
 * @param {Visit} visit
 */
export async function eventTeamsPanel({ id, name, audience, status }, { keep }) {
  if (audience !== "public" || (status !== "open" && status !== "closed")) return null;
  const teams = await keep("teams", allTeams);
  if (!teams.results.length) return null;
  const [{ results }] = await Promise.all([get(`/events/${id}/teams`), loadTeams()]);
  if (!results.length) return null;
  return panel(
    t("teams"),
    teamsTable(results, teams.me.today),
    h("p", "muted small-print", t("teams.eventRule")),
    actionRow(csvButton(`/events/${id}/teams.csv`, {}, `${name} - ${t("teams")}`)),
  );
}
