/** Accordion: a stack goes onto a stack to its left whose top card shares its suit or rank. */

/** @import {Rules} from "./shapes.js" */
import { DEAL, DECK_SIZE } from "./deck.js";

/**
 * @typedef {object} Row
 * @property {"row"} layout
 * @property {{top: string | null, height: number}[]} stacks
 * @property {number | null} stock
 */

/** @param {string | null} card @param {string | null} other */
const matches = (card, other) => card && other && (card[0] === other[0] || card[1] === other[1]);

/** @returns {Rules<Row>} */
export const accordion = ({ jumps = [1, 3], dealt = false, dealsOnlyWhenStuck = false } = {}) => ({
  winningScore: 1,

  start: (deck) => ({
    layout: "row",
    stacks: deck.slice(0, dealt ? 1 : DECK_SIZE).map((top) => ({ top, height: 1 })),
    stock: dealt ? DECK_SIZE - 1 : null,
  }),

  score: ({ stacks, stock }) => stacks.length + (stock ?? 0),

  legalMoves({ stacks, stock }) {
    const moves = [];
    stacks.forEach(({ top }, index) => {
      for (const jump of jumps)
        if (index >= jump && matches(top, stacks[index - jump].top))
          moves.push(`${top}-${stacks[index - jump].top}`);
    });
    if (stock && !(dealsOnlyWhenStuck && moves.length)) moves.push(DEAL);
    return moves;
  },

  route: (move) => (move === DEAL ? { card: null, to: "row" } : stackMove(move)),

  play({ layout, stacks, stock }, move, turned = null) {
    if (move === DEAL)
      return { layout, stacks: [...stacks, { top: turned, height: 1 }], stock: Number(stock) - 1 };
    const { card, to } = stackMove(move);
    const source = stacks.findIndex(({ top }) => top === card);
    const landing = stacks.findIndex(({ top }) => top === to);
    const closedUp = stacks.toSpliced(source, 1);
    closedUp[landing] = { top: card, height: stacks[landing].height + stacks[source].height };
    return { layout, stacks: closedUp, stock };
  },
});

/** @param {string} move As in `7D-7C`. */
const stackMove = (move) => ({ card: move.slice(0, 2), to: move.slice(3) });
