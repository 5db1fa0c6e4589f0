/** @import {Point, Size, Spot} from "./shapes.js" */

const FANNED = 3;

/**
 * The waste, with its last few cards fanned out behind the top one.
 * @param {string[]} waste
 * @param {Point} centre
 * @param {Size} card
 * @returns {Spot[]}
 */
export function wasteSpots(waste, centre, card) {
  return waste
    .map((key, index) => {
      const depth = waste.length - 1 - index;
      const x = centre.x - Math.min(depth, FANNED) * card.width * 0.5;
      return { key, x, y: centre.y, label: "", spent: true, covered: depth > 0, layer: 10 + index };
    })
    .slice(-FANNED - 2);
}
