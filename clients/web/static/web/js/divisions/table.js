/** A division's table, on its page and when embedded. */

import { pointsColumn, rankedTable } from "../boards/ranked-list.js";
import { addDays, formatDays } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {{monday: string}} division */
export const weekName = ({ monday }) => formatDays(monday, addDays(monday, 6));

/** @param {{results: Api.DivisionRow[], ended: boolean}} division */
export function divisionTable({ results, ended }) {
  /** @param {Api.DivisionRow} row */
  function arrow({ move }) {
    if (!move) return null;
    const label = t(ended ? `division.went.${move}` : `division.going.${move}`);
    const attributes = { class: `move ${move}`, role: "img", "aria-label": label, title: label };
    return h("span", attributes, move === "up" ? "▲" : "▼");
  }
  /** @type {import("../boards/ranked-list.js").Column<Api.DivisionRow>[]} */
  const columns = [
    { heading: t("division.played"), cell: (row) => row.played, secondary: true },
    { heading: t("division.weekPoints"), cell: (row) => row.week_points },
    pointsColumn(),
  ];
  const page = { results, count: results.length, me: null, next: null, previous: null };
  return rankedTable(page, columns, "", { tags: arrow });
}
