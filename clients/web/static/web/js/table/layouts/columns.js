/** Columns of overlapping cards above a waste. On a phone they wrap into two tiers. */

/** @import {Layout, Size} from "./shapes.js" */
import { t } from "../../core/i18n.js";
import { cardName } from "../cards.js";
import { WIDEST_CARD } from "./snake.js";
import { wasteSpots } from "./waste.js";

// In card widths.
const PITCH = 1.1;
const HEIGHT = 1.36;
const LEAST_SHOWN = 0.56;
const MOST_SHOWN = 0.8;
const TIER_GAP = 0.28;

/** @type {Layout<{columns: string[][], waste: string[]}>} */
export const columns = {
  arrange(position, box, capacity) {
    const count = position.columns.length;
    const depth = Math.ceil(capacity / count);
    const [flat, wrapped] = [1, 2].map((tiers) => measure(count, depth, tiers, box));
    const { tiers, perTier, width, shown } = wrapped.width > flat.width * 1.25 ? wrapped : flat;
    const card = { width, height: Math.floor(width * HEIGHT) };
    const tierHeight = card.height + (depth - 1) * shown + width * TIER_GAP;
    const spare = box.height - tiers * tierHeight - card.height;
    const beforeWaste = Math.min(spare / 3, width * 0.6);
    const top = (spare - beforeWaste + card.height) / 2;

    const spots = position.columns.flatMap((cards, column) => {
      const tier = Math.floor(column / perTier);
      const inTier = Math.min(perTier, count - tier * perTier);
      const x = box.width / 2 + ((column % perTier) - (inTier - 1) / 2) * width * PITCH;
      return cards.map((key, index) => {
        const above = cards.length - 1 - index;
        const state = above ? t("spot.under", { n: above }) : t("spot.uncovered");
        const label = `${cardName(key)}, ${t("spot.column", { column: column + 1 })}, ${state}`;
        const y = top + tier * tierHeight + index * shown;
        return { key, x, y, label, covered: above > 0, layer: index };
      });
    });
    const waste = { x: box.width / 2, y: top + tiers * tierHeight + beforeWaste };
    return { card, waste, spots: [...spots, ...wasteSpots(position.waste, waste, card)] };
  },

  apply: (position, { card }) => ({
    ...position,
    columns: position.columns.map((cards) => cards.filter((each) => each !== card)),
    waste: [...position.waste, `${card}`],
  }),
};

/**
 * @param {number} count
 * @param {number} depth
 * @param {number} tiers
 * @param {Size} box
 */
function measure(count, depth, tiers, box) {
  const perTier = Math.ceil(count / tiers);
  const whole = tiers * (HEIGHT + TIER_GAP) + HEIGHT + TIER_GAP;
  const strips = tiers * (depth - 1);
  const byHeight = box.height / (whole + strips * LEAST_SHOWN);
  const width = Math.floor(Math.min(box.width / (perTier * PITCH + 0.2), byHeight, WIDEST_CARD));
  const shown = Math.min(width * MOST_SHOWN, (box.height - whole * width) / Math.max(1, strips));
  return { tiers, perTier, width, shown };
}
