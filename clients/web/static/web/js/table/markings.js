/** What is printed on the felt, under the cards: the row's ribbon, empty places and the waste's. */

/** @import {Arrangement, Point, Size, Track} from "./layouts/shapes.js" */
import { svg } from "../core/dom.js";

/** @param {Arrangement} arrangement */
export function markings({ card, track, vacant = [], waste, well }) {
  return [
    vacant.map((point) => outline("vacant", point, card, 0)),
    track && ribbon(track),
    waste && well && outline("well", waste, well, 2),
    waste && outline("waste", waste, card, 3),
  ];
}

/** @param {Track} track */
function ribbon({ points, width, arrows }) {
  const [start, ...rest] = points;
  if (!start) return null;
  const bends = rest.map((point, index) =>
    roundedCorner(points[index], point, rest[index + 1] ?? point, width),
  );
  const size = width / 5;
  const chevron = `M${-size} ${-size * 1.9}L${size} 0L${-size} ${size * 1.9}`;
  return [
    svg("path", {
      class: "ribbon",
      d: `M${start.x} ${start.y}${bends.join("")}`,
      "stroke-width": width,
    }),
    ...arrows.map(({ x, y, angle }) =>
      svg("path", {
        class: "arrow",
        d: chevron,
        transform: `translate(${x} ${y}) rotate(${angle})`,
      }),
    ),
  ];
}

/**
 * For a path whose every stretch is level or upright.
 * @param {Point} from
 * @param {Point} corner
 * @param {Point} to
 * @param {number} radius
 */
function roundedCorner(from, corner, to, radius) {
  /** @param {Point} point */
  const towards = ({ x, y }) =>
    `${corner.x + Math.sign(x - corner.x) * radius} ${corner.y + Math.sign(y - corner.y) * radius}`;
  return `L${towards(from)}Q${corner.x} ${corner.y} ${towards(to)}`;
}

/**
 * @param {string} kind
 * @param {Point} centre
 * @param {Size} card
 * @param {number} margin
 */
function outline(kind, { x, y }, card, margin) {
  const [width, height] = [card.width + 2 * margin, card.height + 2 * margin];
  return svg("rect", {
    class: kind,
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
    rx: width * 0.13,
  });
}
