/** The best score still reachable after each move. The line falls where ground was lost. */

import { h, setStyle, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";

/**
 * @param {import("../core/shapes.js").ReviewedMove[]} moves
 * @param {number} par
 * @param {(step: number) => void} onSeek
 */
export function reviewChart(moves, par, onSeek) {
  const worst = Math.max(par + 3, ...moves.map((move) => move.best_high));
  // In percent of the plot.
  const x = (/** @type {number} */ ply) => (100 * ply) / moves.length;
  const y = (/** @type {number} */ score) => (100 * Math.max(0, score - par)) / (worst - par);
  /** @param {"best_low" | "best_high"} bound */
  const stairs = (bound) => [
    "0,0",
    ...moves.flatMap((move) =>
      [move.ply, move.ply + 1].map((ply) => `${x(ply)},${y(move[bound])}`),
    ),
  ];
  const [proven, found] = [stairs("best_low"), stairs("best_high")];

  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { class: "ground", points: [...found, "100,100", "0,100"].join(" ") }),
    svg("polygon", { class: "unknown", points: [...proven, ...found.toReversed()].join(" ") }),
    svg("polyline", { points: found.join(" ") }),
  );
  const slips = moves
    .filter((move) => move.lost_ground)
    .map((move) =>
      h("i", { class: "dot", style: { left: `${x(move.ply)}%`, top: `${y(move.best_high)}%` } }),
    );
  const needle = h("i", "needle");
  const plot = h("div", "plot", drawing, needle, slips);

  /** @param {PointerEvent} event */
  function seek(event) {
    const { left, width } = plot.getBoundingClientRect();
    if (event.buttons) onSeek(Math.round(((event.clientX - left) / width) * moves.length));
  }
  plot.addEventListener("pointerdown", seek);
  plot.addEventListener("pointermove", seek);

  const label = t("review.chartLabel", { par, last: moves[moves.length - 1].best_high });
  const element = h(
    "div",
    { class: "review-chart", role: "img", "aria-label": label },
    h("div", "scale", h("span", {}, par), h("span", {}, worst)),
    plot,
    h(
      "div",
      "axis",
      h("span", {}, t("review.start")),
      h("span", {}, t("moves", { n: moves.length })),
    ),
  );
  return {
    element,
    point: (/** @type {number} */ step) => setStyle(needle, { left: `${x(step)}%` }),
  };
}
