/** A game is its deck plus its moves. Everything else is found by replaying them. */

/** @import {Rules} from "./shapes.js" */
import { DEAL, DECK_SIZE } from "./deck.js";
import { RULESETS } from "./rulesets.js";

export const UNDO = "undo";
export const RESTART = "restart";

/** @typedef {{rules: Rules, deck: string[], startPly: number}} Deal */

/**
 * An attempt as it stands, or a challenge or any other deck before its first move.
 * @param {{ruleset: string, deck: string[], moves?: string[], start_ply?: number}} source
 * @returns {Game}
 */
export function replay({ ruleset, deck, moves = [], start_ply: startPly = 0 }) {
  const rules = RULESETS[ruleset];
  return moves.reduce(
    (game, move) => {
      const next = game.after(move);
      if (!next) throw new Error(`${move} is not legal after ${game.moves.length} moves`);
      return next;
    },
    new Game({ rules, deck, startPly }, rules.start(deck), [], null),
  );
}

/** It never changes: a step gives another. */
export class Game {
  #deal;
  #earlier;

  /**
   * @param {Deal} deal
   * @param {Api.Position} position
   * @param {string[]} moves
   * @param {Game | null} earlier
   */
  constructor(deal, position, moves, earlier) {
    this.#deal = deal;
    this.#earlier = earlier;
    this.position = position;
    this.moves = moves;
    this.score = deal.rules.score(position);
  }

  get won() {
    return this.score === this.#deal.rules.winningScore;
  }

  /** A secret card has been turned, and no step is possible until the server names it. */
  get awaitsCard() {
    return cardsShown(this.position) > this.#deal.deck.length;
  }

  /** @returns {string[]} */
  get legalMoves() {
    return this.awaitsCard ? [] : this.#deal.rules.legalMoves(this.position);
  }

  /** @returns {Api.Effects} What each legal move would do. */
  get effects() {
    const effectOf = (/** @type {string} */ move) => ({
      ...this.#deal.rules.route(move),
      score: move === DEAL ? this.score : this.score - 1,
    });
    return Object.fromEntries(this.legalMoves.map((move) => [move, effectOf(move)]));
  }

  /** @returns {Game[]} From the deal to this one. */
  get history() {
    return [...(this.#earlier?.history ?? []), this];
  }

  get canUndo() {
    return this.moves.length > this.#deal.startPly && this.moves.at(-1) !== DEAL;
  }

  /**
   * @param {string} step A move, `UNDO` or `RESTART`.
   * @returns {Game | null} Null if the rules refuse it.
   */
  after(step) {
    if (step === UNDO) return this.canUndo ? this.#earlier : null;
    if (step === RESTART) {
      const earlier = this.after(UNDO);
      return earlier?.after(RESTART) ?? earlier;
    }
    if (!this.legalMoves.includes(step)) return null;
    const { rules, deck } = this.#deal;
    const position = rules.play(this.position, step, deck[cardsShown(this.position)]);
    return new Game(this.#deal, position, [...this.moves, step], this);
  }
}

/** @param {Api.Position} position */
const cardsShown = (position) => DECK_SIZE - (("stock" in position && position.stock) || 0);
