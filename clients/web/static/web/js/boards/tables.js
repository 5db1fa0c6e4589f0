/** What a day's board, standings and ratings show, on their own pages and when embedded. */

/** @import {Column} from "./ranked-list.js" */
import { addDays, formatDay, formatDays } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { ratingFigure } from "../races/rating.js";
import { rulesetName } from "../ui/words.js";
import { pointsColumn, rankedTable } from "./ranked-list.js";

const A_MONDAY = "2024-01-01";

/**
 * @param {Api.RankedPage<Api.BoardRow>} board
 * @param {Api.Challenge} challenge
 * @param {string | undefined} wins The filter that the board was asked for with.
 * @param {Column<Api.BoardRow>[]} [more]
 */
export function dayTable(board, challenge, wins, more = []) {
  /** @type {Column<Api.BoardRow>[]} */
  const columns = [
    { heading: t("score"), cell: (row) => h("strong", {}, row.score) },
    { heading: t("points"), cell: (row) => row.points, secondary: true },
  ];
  const nobody = challenge.closed || challenge.void ? "board.emptyClosed" : "board.empty";
  return rankedTable(board, [...columns, ...more], t(wins === "true" ? "board.noWins" : nobody));
}

/** @param {Api.Standings} standings */
export function standingsTable(standings) {
  /** @type {Column<Api.Standing>[]} */
  const columns = [pointsColumn(), { heading: t("games"), cell: (row) => row.games }];
  return [
    !standings.period.complete && h("p", "callout", t("standings.counting")),
    rankedTable(standings, columns, t("standings.empty")),
  ];
}

/** @param {Api.RankedPage<Api.RatingRow>} board */
export function ratingsTable(board) {
  /** @type {Column<Api.RatingRow>[]} */
  const columns = [
    { heading: t("rating"), cell: ratingFigure },
    { heading: t("ratings.races"), cell: (row) => row.races },
  ];
  return rankedTable(board, columns, t("ratings.empty"));
}

/** @param {string} period A span, or one such as "2026-12-25", "2026-W52" or "season-3". */
export function spanOf(period) {
  const [first, ...rest] = period.split("-");
  if (!/^\d/.test(first)) return first;
  return period.includes("W") ? "week" : ["year", "month", "day"][rest.length];
}

/** @param {Api.Period} period */
export function periodName({ id, name, first_day, last_day }) {
  if (!first_day || !last_day) return t("span.all");
  const span = spanOf(id);
  if (span === "week") return formatDays(first_day, last_day);
  return name ?? (span === "year" ? id : formatDay(first_day, span === "day" ? "full" : "month"));
}

/** @param {Api.Period} period */
export const seasonDays = ({ name, first_day, last_day }) =>
  name && first_day && last_day && formatDays(first_day, last_day);

/**
 * What a season counts, unless that is everything.
 * @param {Api.Period["counts"]} counts
 * @param {string} [kind]
 */
export function countsNote(counts, kind = "muted") {
  if (!counts) return null;
  const { rulesets, weekdays, best_days } = counts;
  const days = weekdays.map((day) => formatDay(addDays(A_MONDAY, day), "weekday"));
  const sentences = [
    rulesets.length > 0 && t("season.rulesets", { list: rulesets.map(rulesetName).join(", ") }),
    days.length > 0 && t("season.weekdays", { list: days.join(", ") }),
    best_days && t("season.bestDays", { n: best_days }),
  ].filter(Boolean);
  return sentences.length > 0 && h("p", kind, sentences.join(" "));
}
