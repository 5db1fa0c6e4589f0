/** A row of stacks, with a stock where cards are dealt one by one. */

/** @import {Layout, Spot} from "./shapes.js" */
import { t } from "../../core/i18n.js";
import { cardName } from "../cards.js";
import { nearest } from "../geometry.js";
import { UNSEEN } from "./keys.js";
import { snake } from "./snake.js";
import { stockSpots } from "./stock.js";

/**
 * `top` is null only in the client, for a card that is dealt but not yet named.
 * @type {Layout<{stacks: {top: string | null, height: number}[], stock: number | null}>}
 */
export const row = {
  arrange({ stacks, stock }, box, capacity) {
    const { card, slot, slotsFrom, track } = snake(capacity, box);
    /** @type {Spot[]} */
    const spots = stacks.map(({ top, height }, index) => ({
      ...slot(index),
      key: top ?? UNSEEN,
      count: height > 1 ? height : undefined,
      label: () =>
        [
          top ? cardName(top) : t("spot.unseen"),
          t("spot.stack", { place: index + 1, places: stacks.length }),
          ...(height > 1 ? [t("cards", { n: height })] : []),
        ].join(", "),
    }));
    // The row reaches these slots only with the last card, so the stock can stay in one of them.
    const home = nearest(slotsFrom(capacity - 1), { x: box.width / 2, y: box.height });
    spots.push(...stockSpots(stock, home));
    return {
      card,
      spots,
      track: track(0, stacks.length),
      vacant: slotsFrom(0).slice(stacks.length, capacity),
    };
  },

  lastDealt: ({ stacks }) => stacks.at(-1)?.top,
};
