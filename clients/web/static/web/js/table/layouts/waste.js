/** @import {Point, Spot} from "./shapes.js" */
import { UNSEEN } from "./keys.js";

const FANNED = 3;

/**
 * The waste, with its last few cards fanned out behind the top one.
 * @param {(string | null)[]} waste
 * @param {Point} centre
 * @param {number} spread A card's width, or 0 where there is no room to fan them.
 * @returns {Spot[]}
 */
export function wasteSpots(waste, centre, spread) {
  return waste
    .map((card, index) => {
      const depth = waste.length - 1 - index;
      const x = centre.x - Math.min(depth, FANNED) * spread * 0.5;
      const key = card ?? UNSEEN;
      return { key, x, y: centre.y, spent: true, covered: depth > 0, layer: 10 + index };
    })
    .slice(-FANNED - 2);
}
