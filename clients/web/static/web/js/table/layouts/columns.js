/** Columns of overlapping cards, with a waste and perhaps a stock. On a phone they wrap into tiers. */

/** @import {Layout, Size, Spot} from "./shapes.js" */
import { t } from "../../core/i18n.js";
import { cardName } from "../cards.js";
import { WIDEST_CARD } from "./snake.js";
import { stockSpots } from "./stock.js";
import { wasteSpots } from "./waste.js";

// In card widths.
const PITCH = 1.1;
const HEIGHT = 1.36;
const LEAST_SHOWN = 0.56;
const MOST_SHOWN = 0.8;
const TIER_GAP = 0.28;
const STOCK_OFFSET = 1.7;
// The fanned waste and the stock, which a lesson's few columns may not span.
const LEAST_ACROSS = 4.8;

const SHORTEST_TIER = 6;
// Another tier must make the cards this much wider.
const WORTH_WRAPPING = 1.25;

/**
 * `depth` is how many cards a column was dealt, where that is not an even share of the deck. The
 * waste ends with null only in the client, for a card that is dealt but not yet named.
 * @type {Layout<{columns: string[][], waste: (string | null)[], stock?: number, depth?: number}>}
 */
export const columns = {
  arrange(position, box, capacity) {
    const count = position.columns.length;
    const depth = position.depth ?? Math.ceil(capacity / count);
    const { tiers, perTier, width, shown, isWasteAmid } = bestFit(count, depth, box);
    const card = { width, height: Math.floor(width * HEIGHT) };
    const columnHeight = card.height + (depth - 1) * shown;
    const tierHeight = columnHeight + width * TIER_GAP;
    const spare = box.height - tiers * tierHeight - (isWasteAmid ? 0 : card.height);
    const beforeWaste = isWasteAmid ? -width * TIER_GAP : Math.min(spare / 3, width * 0.6);
    const top = (spare - beforeWaste + card.height) / 2;
    const slots = isWasteAmid ? count + 1 : count;
    const wasteSlot = isWasteAmid ? slots >> 1 : slots;

    /** @param {number} index */
    function slot(index) {
      const tier = Math.floor(index / perTier);
      const inTier = Math.min(perTier, slots - tier * perTier);
      const x = box.width / 2 + ((index % perTier) - (inTier - 1) / 2) * width * PITCH;
      return { x, y: top + tier * tierHeight };
    }

    /** @type {Spot[]} */
    const spots = position.columns.flatMap((cards, column) => {
      const { x, y } = slot(column < wasteSlot ? column : column + 1);
      return cards.map((key, index) => {
        const above = cards.length - 1 - index;
        const state = () => (above ? t("spot.under", { n: above }) : t("spot.uncovered"));
        const label = () =>
          `${cardName(key)}, ${t("spot.column", { column: column + 1 })}, ${state()}`;
        return { key, x, y: y + index * shown, label, covered: above > 0, layer: index };
      });
    });

    if (isWasteAmid) {
      const { x, y } = slot(wasteSlot);
      const waste = { x, y: y + (columnHeight - card.height) / 2 };
      const well = { width, height: columnHeight };
      return { card, waste, well, spots: [...spots, ...wasteSpots(position.waste, waste, 0)] };
    }
    const waste = { x: box.width / 2, y: top + tiers * tierHeight + beforeWaste };
    const stock = { x: waste.x + width * STOCK_OFFSET, y: waste.y };
    spots.push(...stockSpots(position.stock, stock), ...wasteSpots(position.waste, waste, width));
    return { card, waste, spots, vacant: position.stock === 0 ? [stock] : [] };
  },

  lastDealt: ({ waste }) => waste.at(-1),
};

/** @param {number} count @param {number} depth @param {Size} box */
const bestFit = (count, depth, box) =>
  [1, 2, 3]
    .map((tiers) => measure(count, depth, tiers, box))
    .filter(({ tiers, perTier }) => tiers === 1 || perTier >= SHORTEST_TIER)
    .reduce((best, next) => (next.width > best.width * WORTH_WRAPPING ? next : best));

/**
 * @param {number} count
 * @param {number} depth
 * @param {number} tiers
 * @param {Size} box
 */
function measure(count, depth, tiers, box) {
  // Three tiers leave no room below, so the waste takes a column's place among them.
  const isWasteAmid = tiers > 2;
  const perTier = Math.ceil((isWasteAmid ? count + 1 : count) / tiers);
  const whole = (isWasteAmid ? tiers : tiers + 1) * (HEIGHT + TIER_GAP);
  const strips = tiers * (depth - 1);
  const byHeight = box.height / (whole + strips * LEAST_SHOWN);
  const byWidth = box.width / Math.max(perTier * PITCH + 0.2, LEAST_ACROSS);
  const width = Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD));
  const shown = Math.min(width * MOST_SHOWN, (box.height - whole * width) / Math.max(1, strips));
  return { tiers, perTier, width, shown, isWasteAmid };
}
