/** The frame of every line chart. Points are in percent of the plot, from its top left corner. */

import { h, svg } from "../core/dom.js";

/** @typedef {[x: number, y: number]} Point */

/** @param {Point[]} points @param {string} [kind] */
export const line = (points, kind) => svg("polyline", { class: kind, points: points.join(" ") });

/** @param {Point[]} points @param {string} kind */
export const area = (points, kind) => svg("polygon", { class: kind, points: points.join(" ") });

/** @param {Point[]} points A line, and the area under it. */
export const filledLine = (points) => [
  area([...points, [points[points.length - 1][0], 100], [points[0][0], 100]], "ground"),
  line(points),
];

/** @param {Point} point @param {string} [kind] */
export const dot = ([x, y], kind = "") =>
  h("i", { class: `dot ${kind}`, style: { left: `${x}%`, top: `${y}%` } });

/**
 * @param {object} chart
 * @param {string} chart.label What it shows, in words.
 * @param {[top: Child, bottom: Child]} chart.scale
 * @param {[first: Child, last: Child]} [chart.axis]
 * @param {Child} chart.shapes Lines and areas, which stretch with the plot.
 * @param {Child} [chart.marks] Dots and needles, which do not.
 */
export function lineChart({ label, scale, axis, shapes, marks }) {
  const drawing = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, shapes);
  const plot = h("div", "plot", drawing, marks);
  const ends = (/** @type {Child[]} */ texts) => texts.map((text) => h("span", {}, text));
  const element = h(
    "div",
    { class: "review-chart", role: "img", "aria-label": label },
    h("div", "scale", ends(scale)),
    plot,
    axis && h("div", "axis", ends(axis)),
  );
  return { element, plot };
}
