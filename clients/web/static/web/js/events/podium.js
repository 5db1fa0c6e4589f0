/** The first three places. Those who share one stand on one step. */

/** @import {EventRow, LeagueEvent} from "../core/shapes.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { botTag } from "./entrants.js";
import { formatTime, overParText } from "./words.js";

const PLACES = [1, 2, 3];
const NAMES_ON_A_STEP = 4;

/**
 * @param {EventRow[]} rows The top of the board.
 * @param {Pick<LeagueEvent, "tie_break">} event
 */
export function podium(rows, { tie_break }) {
  const steps = PLACES.flatMap((place) => {
    const sharing = rows.filter(({ rank, moved }) => moved && rank === place);
    if (!sharing.length) return [];
    const { over_par, milliseconds, undos } = sharing[0];
    const names = sharing
      .slice(0, NAMES_ON_A_STEP)
      .map((row) => h("strong", {}, h("bdi", {}, row.player.name), " ", botTag(row)));
    const others = sharing.length > NAMES_ON_A_STEP && h("span", {}, t("podium.others"));
    const tie = { time: formatTime(milliseconds), undos: t("undos", { n: undos }), none: "" };
    const figures = [h("span", {}, overParText(over_par)), h("small", {}, tie[tie_break])];
    const step = h("div", `step medal-${place}`, h("b", {}, place), figures);
    return [h("li", `place-${place}`, names, others, step)];
  });
  return steps.length
    ? h("ol", { class: "podium", "aria-label": t("podium") }, steps)
    : h("p", "muted", t("podium.empty"));
}
