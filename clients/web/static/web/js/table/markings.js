/** What is printed on the felt, under the cards: the row's ribbon and the place of the waste. */

import { svg } from "../core/dom.js";

/** @param {import("./layouts/shapes.js").Arrangement} arrangement */
export function markings({ card, track, waste }) {
  const size = card.width * 0.06;
  const chevron = `M${-size} ${-size * 1.9}L${size} 0L${-size} ${size * 1.9}`;
  return [
    track &&
      svg("polyline", {
        class: "ribbon",
        points: track.points.map(({ x, y }) => `${x},${y}`).join(" "),
        "stroke-width": track.width,
      }),
    ...(track?.arrows ?? []).map(({ x, y, angle }) =>
      svg("path", {
        class: "arrow",
        d: chevron,
        transform: `translate(${x} ${y}) rotate(${angle})`,
      }),
    ),
    waste &&
      svg("rect", {
        class: "waste",
        x: waste.x - card.width / 2 - 3,
        y: waste.y - card.height / 2 - 3,
        width: card.width + 6,
        height: card.height + 6,
        rx: card.width * 0.16,
      }),
  ];
}
