/** What one step did, read off the positions before and after it. */

/** @typedef {{kind: "move" | "undo" | "deal", card: string | null}} Change */

/**
 * @param {Api.Position} before
 * @param {Api.Position} after
 * @returns {Change | null} Null for the same position, or one that is several steps away.
 */
export function changeBetween(before, after) {
  const dealt = stockOf(before) - stockOf(after);
  const taken = cardsTaken(after) - cardsTaken(before);
  if (dealt === 1 && !taken) return { kind: "deal", card: newest(after) };
  if (dealt || Math.abs(taken) !== 1) return null;
  return taken > 0
    ? { kind: "move", card: moved(before, after) }
    : { kind: "undo", card: moved(after, before) };
}

/** @param {Api.Position} position */
const stockOf = (position) => ("stock" in position && position.stock) || 0;

/** It rises by one with each move but a deal. @param {Api.Position} position */
const cardsTaken = (position) =>
  "stacks" in position
    ? position.stacks.reduce((covered, { height }) => covered + height - 1, 0)
    : position.waste.length + stockOf(position);

/** @param {Api.Position} position */
const newest = (position) =>
  ("stacks" in position ? position.stacks.at(-1)?.top : position.waste.at(-1)) ?? null;

/** @param {Api.Position} from @param {Api.Position} to One move later. */
function moved(from, to) {
  if (!("stacks" in from && "stacks" in to)) return newest(to);
  return to.stacks.find(({ top }, index) => top !== from.stacks[index].top)?.top ?? null;
}
