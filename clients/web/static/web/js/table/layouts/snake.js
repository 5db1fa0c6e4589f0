/** A long row wrapped as a snake: left to right, then back, with the largest cards that fit. */

/** @import {Point, Size, Track} from "./shapes.js" */

export const WIDEST_CARD = 88;
// In card widths.
const GAP = 0.24;
const RIBBON = 0.3;
const MARGIN = RIBBON + 0.08;
const SQUATTEST = 1.22;
const TALLEST = 1.4;
// The share of a line's height that its cards take.
const LINE_FILL = 0.88;

/**
 * @param {number} capacity
 * @param {Size} box
 * @param {number} [spareLines] Kept free at the bottom.
 */
export function snake(capacity, box, spareLines = 0) {
  const { columns, lines, width } = bestGrid(capacity, box, spareLines);
  const card = {
    width,
    height: Math.floor(Math.min(width * TALLEST, (box.height / lines) * LINE_FILL)),
  };
  const across = Math.min(width * 1.4, (box.width - width * (1 + 2 * MARGIN)) / (columns - 1));
  const down = Math.min(card.height * 1.24, box.height / lines);

  /** @param {number} line */
  const lineY = (line) => box.height / 2 + (line - (lines - 1) / 2) * down;

  /** @param {number} index @returns {Point} */
  function slot(index) {
    const line = Math.floor(index / columns);
    const column = line % 2 ? columns - 1 - (index % columns) : index % columns;
    return { x: box.width / 2 + (column - (columns - 1) / 2) * across, y: lineY(line) };
  }

  /**
   * Its arrows point back along the row.
   * @param {number} first
   * @param {number} count
   * @returns {Track}
   */
  function track(first, count) {
    /** @type {Track} */
    const ribbon = { points: count ? [slot(first)] : [], width: width * RIBBON, arrows: [] };
    for (let index = first + 1; index < first + count; index++) {
      const [from, to] = [slot(index - 1), slot(index)];
      if (from.y === to.y) {
        ribbon.arrows.push({ x: (from.x + to.x) / 2, y: to.y, angle: to.x > from.x ? 180 : 0 });
      } else {
        const x = to.x + Math.sign(to.x - box.width / 2) * width * (0.54 + RIBBON / 2);
        ribbon.points.push({ x, y: from.y }, { x, y: to.y });
        ribbon.arrows.push({ x, y: (from.y + to.y) / 2, angle: -90 });
      }
      ribbon.points.push(to);
    }
    return ribbon;
  }

  /**
   * The slots from this one to the end of the grid.
   * @param {number} first
   */
  const slotsFrom = (first) =>
    Array.from({ length: columns * lines - first }, (_, index) => slot(first + index));

  return { card, slot, slotsFrom, track, lastLineY: lineY(lines - 1) };
}

/** @param {number} capacity @param {Size} box @param {number} spareLines */
function bestGrid(capacity, box, spareLines) {
  let best = { columns: 2, lines: 1, width: 0 };
  for (let columns = Math.min(capacity, 18); columns >= Math.min(capacity, 5); columns--) {
    const lines = Math.ceil(capacity / columns) + spareLines;
    const byWidth = box.width / (columns + (columns - 1) * GAP + 2 * MARGIN);
    const byHeight = ((box.height / lines) * LINE_FILL) / SQUATTEST;
    const width = Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD));
    if (width > best.width) best = { columns, lines, width };
  }
  return best;
}
