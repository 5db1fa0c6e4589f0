/** The keyboard's place on a table. The table is one tab stop, and arrows move within it. */

/** @import {Point, Spot} from "./layouts/shapes.js" */
import { nearest, nearestTowards } from "./geometry.js";

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Cursor {
  /** @type {Spot | undefined} */
  #spot;
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    table.element.addEventListener("keydown", (event) => this.#steer(event));
    table.element.addEventListener("focusin", (event) => this.#rest(table.spotOf(event), false));
  }

  /**
   * After a drawing: stay on the same card, or on whichever has taken its place.
   * @param {boolean} focus
   */
  settle(focus) {
    const { spots } = this.#table;
    const last = this.#spot;
    const uncovered = spots.filter((spot) => !spot.covered);
    const same = spots.find(({ key }) => key === last?.key);
    this.#rest(same ?? (last ? nearest(uncovered, last) : uncovered[0]), focus);
  }

  /**
   * Go to the next of these cards along the table, and round again.
   * @param {string[]} keys
   * @param {boolean} [backwards]
   */
  cycle(keys, backwards = false) {
    const spots = backwards ? this.#table.spots.reverse() : this.#table.spots;
    const hasFocus = this.#table.element.contains(document.activeElement);
    const after = hasFocus ? spots.findIndex(({ key }) => key === this.#spot?.key) + 1 : 0;
    const round = [...spots.slice(after), ...spots.slice(0, after)];
    this.#rest(
      round.find(({ key }) => keys.includes(key)),
      true,
    );
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const { spots } = this.#table;
    const direction = DIRECTIONS[event.key];
    if (!this.#spot || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) this.#rest(nearestTowards(spots, this.#spot, direction), true);
    else if (event.key === "Home") this.#rest(spots[0], true);
    else if (event.key === "End") this.#rest(spots.at(-1), true);
    else return;
    event.preventDefault();
  }

  /** @param {Spot | undefined} spot @param {boolean} focus */
  #rest(spot, focus) {
    if (!spot) return;
    this.#spot = spot;
    for (const { key } of this.#table.spots) {
      const [card, tabIndex] = [this.#table.card(key), key === spot.key ? "0" : "-1"];
      if (card?.getAttribute("tabindex") !== tabIndex) card?.setAttribute("tabindex", tabIndex);
    }
    if (focus) this.#table.card(spot.key)?.focus({ preventScroll: true });
  }
}
