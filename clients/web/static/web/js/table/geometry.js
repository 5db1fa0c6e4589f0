/** @import {Point} from "./layouts/shapes.js" */

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @template {Point} Place
 * @param {Place[]} places
 * @param {Point} from
 * @returns {Place | undefined}
 */
export const nearest = (places, from) =>
  [...places].sort((a, b) => distance(a, from) - distance(b, from))[0];

/**
 * The nearest place in a direction, preferring one that is straight ahead.
 * @template {Point} Place
 * @param {Place[]} places
 * @param {Point} from
 * @param {Point} direction A unit step along one axis.
 * @returns {Place | undefined}
 */
export function nearestTowards(places, from, direction) {
  /** @param {Point} to */
  const ahead = (to) => (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
  /** @param {Point} to */
  const cost = (to) =>
    ahead(to) + 3 * Math.abs((to.x - from.x) * direction.y + (to.y - from.y) * direction.x);
  return places.filter((to) => ahead(to) > 1).sort((a, b) => cost(a) - cost(b))[0];
}
