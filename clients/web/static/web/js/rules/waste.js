/** All in a Row, Black Hole and Golf: uncovered cards go to the waste, each a rank from the last. */

/** @import {Rules} from "./shapes.js" */
import { DEAL, DECK_SIZE, RANKS } from "./deck.js";

/** @typedef {(string | null)[]} Waste */
/** @typedef {{layout: "line", cards: string[], waste: Waste}} Line */
/**
 * @typedef {object} Columns
 * @property {"columns"} layout
 * @property {string[][]} columns Each ends with its uncovered card.
 * @property {number} [depth]
 * @property {number} [stock]
 * @property {Waste} waste
 */

const HOLE = "AS";
const GOLF_LAID_OUT = 35;

const TO_WASTE = {
  winningScore: 0,
  /** @param {string} move */
  route: (move) => ({ card: move === DEAL ? null : move, to: "waste" }),
};

export const allInARow = ({ kingMeetsAce = true } = {}) =>
  inColumns(kingMeetsAce, (deck) => ({ columns: dealColumns(deck, 13), waste: [] }));

export const blackHole = () =>
  inColumns(true, (deck) => {
    const cards = deck.filter((card) => card !== HOLE);
    return { columns: dealColumns(cards, 17), depth: 3, waste: [HOLE] };
  });

export const golf = ({ kingMeetsAce = false } = {}) =>
  inColumns(kingMeetsAce, (deck) => ({
    columns: dealColumns(deck.slice(0, GOLF_LAID_OUT), 7),
    depth: 5,
    stock: DECK_SIZE - GOLF_LAID_OUT - 1,
    waste: [deck[GOLF_LAID_OUT]],
  }));

/** @returns {Rules<Line>} */
export const allInALine = () => ({
  ...TO_WASTE,
  start: (cards) => ({ layout: "line", cards, waste: [] }),
  score: ({ cards }) => cards.length,
  legalMoves: ({ cards, waste }) =>
    cards.filter((card, at) => (!at || at === cards.length - 1) && fits(card, waste, true)),
  play: ({ layout, cards, waste }, move) => ({
    layout,
    cards: cards.filter((card) => card !== move),
    waste: [...waste, move],
  }),
});

/**
 * @param {boolean} kingMeetsAce
 * @param {(deck: string[]) => Omit<Columns, "layout">} layOut
 * @returns {Rules<Columns>}
 */
const inColumns = (kingMeetsAce, layOut) => ({
  ...TO_WASTE,
  start: (deck) => ({ layout: "columns", ...layOut(deck) }),
  score: ({ columns }) => columns.reduce((cards, column) => cards + column.length, 0),

  legalMoves({ columns, waste, stock }) {
    const uncovered = columns.flatMap((column) => column.slice(-1));
    const moves = uncovered.filter((card) => fits(card, waste, kingMeetsAce));
    return stock && uncovered.length ? [...moves, DEAL] : moves;
  },

  play(position, move, turned = null) {
    const { columns, waste, stock } = position;
    if (move === DEAL) return { ...position, stock: Number(stock) - 1, waste: [...waste, turned] };
    const left = columns.map((column) => (column.at(-1) === move ? column.slice(0, -1) : column));
    return { ...position, columns: left, waste: [...waste, move] };
  },
});

/** @param {string[]} cards @param {number} count */
const dealColumns = (cards, count) =>
  Array.from({ length: count }, (_, column) => cards.filter((card, at) => at % count === column));

/** @param {string} card @param {Waste} waste @param {boolean} kingMeetsAce */
function fits(card, waste, kingMeetsAce) {
  const top = waste.at(-1);
  if (!top) return !waste.length;
  const gap = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  return gap === 1 || (kingMeetsAce && gap === RANKS.length - 1);
}
