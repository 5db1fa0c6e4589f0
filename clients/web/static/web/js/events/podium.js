/** An event's first three places, among those who made a move. */

/** @import {EventRow, LeagueEvent} from "../core/shapes.js" */
import { podiumOf } from "../boards/podium.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { botTag } from "./entrants.js";
import { formatTime, overParText } from "./words.js";

/**
 * @param {EventRow[]} rows The top of the board.
 * @param {Pick<LeagueEvent, "tie_break">} event
 */
export function podium(rows, { tie_break }) {
  /** @param {EventRow} row */
  function figures({ over_par, milliseconds, undos }) {
    const tie = { time: formatTime(milliseconds), undos: t("undos", { n: undos }), none: "" };
    return [h("span", {}, overParText(over_par)), h("small", {}, tie[tie_break])];
  }
  const players = rows.filter(({ moved }) => moved);
  return podiumOf(players, figures, botTag) ?? h("p", "muted", t("podium.empty"));
}
