/** The best score still reachable after each move. The line falls where ground was lost. */

/** @import {Point} from "../ui/line-chart.js" */
import { h, setStyle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { area, dot, filledLine, line, lineChart } from "../ui/line-chart.js";

/** @param {Api.ReviewedMove[]} moves @param {number} par @param {(step: number) => void} onSeek */
export function reviewChart(moves, par, onSeek) {
  const [low, high] = /** @type {const} */ (["best_low", "best_high"]).map((bound) => [
    par,
    ...moves.map((move) => move[bound]),
  ]);
  const { at, stairs, draw } = scales([high], par);
  const unknown = area([...stairs(low), ...stairs(high).toReversed()], "unknown");
  const [ground, found] = filledLine(stairs(high));
  const slips = moves
    .filter((move) => move.lost_ground)
    .map((move) => dot(at(move.ply, move.best_high)));
  const label = t("review.chartLabel", { par, last: high[moves.length] });
  return draw(label, [ground, unknown, found], slips, onSeek);
}

/**
 * Two games on one deal.
 * @param {[mine: number[], theirs: number[]]} bests The best score in reach at each step.
 * @param {{par: number, parted: number | null, label: string}} facts
 * @param {(step: number) => void} onSeek
 */
export function comparisonChart([mine, theirs], { par, parted, label }, onSeek) {
  const { at, stairs, draw } = scales([mine, theirs], par);
  const shapes = [...filledLine(stairs(mine)), line(stairs(theirs), "theirs")];
  return draw(label, shapes, parted !== null && dot(at(parted, mine[parted]), "parted"), onSeek);
}

/** @param {number[][]} games The best score in reach at each step of each. @param {number} par */
function scales(games, par) {
  const moves = Math.max(1, ...games.map((bests) => bests.length - 1));
  const worst = Math.max(par + 3, ...games.flat());
  /** @type {(ply: number, score: number) => Point} */
  const at = (ply, score) => [
    (100 * ply) / moves,
    (100 * Math.max(0, score - par)) / (worst - par),
  ];
  /** @param {number[]} bests */
  const stairs = (bests) =>
    bests.flatMap((best, ply) => [at(Math.max(0, ply - 1), best), at(ply, best)]);

  /** @param {string} label @param {Child} shapes @param {Child} dots @param {(step: number) => void} onSeek */
  function draw(label, shapes, dots, onSeek) {
    const needle = h("i", "needle");
    const axis = /** @type {[string, string]} */ ([t("review.start"), t("moves", { n: moves })]);
    const { element, plot } = lineChart({ label, scale: [par, worst], axis, shapes, marks: dots });
    plot.firstChild?.after(needle);

    /** @param {PointerEvent} event */
    function seek(event) {
      const { left, width } = plot.getBoundingClientRect();
      if (event.buttons) onSeek(Math.round(((event.clientX - left) / width) * moves));
    }
    plot.addEventListener("pointerdown", seek);
    plot.addEventListener("pointermove", seek);
    const point = (/** @type {number} */ step) =>
      setStyle(needle, { left: `${at(step, par)[0]}%` });
    return { element, point };
  }

  return { at, stairs, draw };
}
