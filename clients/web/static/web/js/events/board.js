/** An event's board: over par, each round's score, the tie-break, and why each row is where it is. */

/** @import {Column} from "../boards/ranked-list.js" */
import { podiumOf } from "../boards/podium.js";
import { rankedTable } from "../boards/ranked-list.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { botTag } from "./entrants.js";
import { formatTime, isOver, overParText, whyAbove } from "./words.js";

/** With more rounds, as on a phone, the scores go under the name. */
const ROUND_COLUMNS = 6;

/** @param {Api.LeagueEvent} event @param {Api.EventBoard} board */
export function eventTable(event, board) {
  const { rounds, tie_break } = event;
  const hasColumns = rounds.length <= ROUND_COLUMNS;
  /** @type {Column<Api.EventRow>[]} */
  const roundColumns = rounds.map((_, index) => ({
    heading: rounds.length > 1 ? t("event.roundShort", { n: index + 1 }) : t("score"),
    cell: (row) => roundScore(event, row, index),
    secondary: true,
  }));
  /** @type {Column<Api.EventRow>[]} */
  const columns = [
    ...(hasColumns ? roundColumns : []),
    {
      heading: t("event.overPar"),
      cell: (row) => h("strong", {}, row.moved ? overParText(row.over_par) : "–"),
    },
    ...tieBreakColumns(event),
  ];

  /** @param {Api.EventRow} row */
  function detail(row) {
    const place = board.results.indexOf(row);
    const why = whyAbove(row, place < 0 ? undefined : board.results[place + 1], tie_break);
    const scores = rounds.map((_, index) => roundScore(event, row, index));
    return [
      row.moved && h("p", hasColumns ? "round-scores in-columns" : "round-scores", scores),
      why && h("p", "why", why),
    ];
  }
  const nobody = t(isOver(event) ? "board.emptyClosed" : "board.empty");
  const table = rankedTable(board, columns, nobody, { tags: botTag, detail });
  table.classList.add("event-board");
  return table;
}

/** @param {Api.LeagueEvent} event @returns {Column<Api.EventRow>[]} */
function tieBreakColumns({ tie_break }) {
  if (tie_break === "none") return [];
  /** @param {Api.EventRow} row */
  const figure = (row) => (tie_break === "time" ? formatTime(row.milliseconds) : row.undos);
  return [{ heading: t(`tie.${tie_break}`), cell: (row) => (row.moved ? figure(row) : "–") }];
}

/**
 * Once the event has closed, it leads to the replay. A house player's is on the race's own page.
 * @param {Api.LeagueEvent} event
 * @param {Api.EventRow} row
 * @param {number} index
 */
function roundScore({ status }, { player, house, scores, submissions }, index) {
  const [score, submission] = [scores[index], submissions[index]];
  if (player.id === null) return h("span", "round-score", score);
  if (!submission) return h("span", "round-score muted", `(${score})`);
  if (status !== "closed" || house) return h("span", "round-score", score);
  const label = t("event.replay", { name: player.name, n: index + 1, score });
  const link = { href: `/replay/${submission}`, "aria-label": label, title: label };
  return h("a", { ...link, class: "round-score" }, score);
}

/**
 * How to read the board.
 * @param {Api.LeagueEvent} event
 * @param {Api.EventBoard} board
 */
export function boardKey({ tie_break }, { results }) {
  const hasGaps = results.some(
    ({ player, submissions }) => player.id && submissions.includes(null),
  );
  const sentences = [t("event.lowestWins"), t(`tie.${tie_break}.rule`), hasGaps && t("event.gaps")];
  return h("p", "muted small-print", sentences.filter(Boolean).join(" "));
}

/**
 * The first three places, among those who made a move.
 * @param {Api.EventRow[]} rows The top of the board.
 * @param {Pick<Api.LeagueEvent, "tie_break">} event
 */
export function podium(rows, { tie_break }) {
  /** @param {Api.EventRow} row */
  function figures({ over_par, milliseconds, undos }) {
    const tie = { time: formatTime(milliseconds), undos: t("undos", { n: undos }), none: "" };
    return [h("span", {}, overParText(over_par)), h("small", {}, tie[tie_break])];
  }
  const players = rows.filter(({ moved }) => moved);
  return podiumOf(players, figures, botTag) ?? h("p", "muted", t("podium.empty"));
}
