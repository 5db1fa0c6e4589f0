/** One long line, wrapped as a snake, above a waste. Cards stay put as its ends are taken. */

/** @import {Arrangement, Layout, Point} from "./shapes.js" */
import { t } from "../../core/i18n.js";
import { cardName } from "../cards.js";
import { snake } from "./snake.js";
import { wasteSpots } from "./waste.js";

/** @type {Layout<{cards: string[], waste: string[]}>} */
export const line = {
  arrange({ cards, waste: taken }, box, capacity, before) {
    const { card, slot, track, lastLineY } = snake(capacity, box, 1);
    const first = firstSlot(cards, capacity - cards.length, slot, before);
    const spots = cards.map((key, index) => {
      const covered = index > 0 && index < cards.length - 1;
      const place = () => t("spot.place", { place: index + 1, places: cards.length });
      const label = () =>
        [cardName(key), place(), ...(covered ? [] : [t("spot.uncovered")])].join(", ");
      return { ...slot(first + index), key, label, covered };
    });
    const waste = { x: box.width / 2, y: lastLineY };
    const ribbon = { ...track(first, cards.length), arrows: [] };
    return {
      card,
      waste,
      track: ribbon,
      spots: [...spots, ...wasteSpots(taken, waste, card.width)],
    };
  },
};

/**
 * A position does not say which end its missing cards came from, so the line goes where its
 * middle card already lies, or else in the centre.
 * @param {string[]} cards
 * @param {number} free
 * @param {(index: number) => Point} slot
 * @param {Arrangement} [before]
 */
function firstSlot(cards, free, slot, before) {
  const lying = before?.spots.filter((spot) => !spot.spent && cards.includes(spot.key)) ?? [];
  const anchor = lying[lying.length >> 1];
  for (let first = 0; anchor && first <= free; first++) {
    const { x, y } = slot(first + cards.indexOf(anchor.key));
    if (x === anchor.x && y === anchor.y) return first;
  }
  return free >> 1;
}
