import { h, setStyle, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardsOfMove } from "../table/cards.js";
import { parLabel } from "../ui/words.js";

/**
 * The score of the untouched deal. Every move but a deal takes one off.
 * @param {{score: number, moves: string[]}} game
 */
export const openingScore = ({ score, moves }) =>
  score + moves.filter((move) => cardsOfMove(move).length).length;

/**
 * How much of the way from a fresh deal to par a score is.
 * @param {number} score
 * @param {number | null} par
 * @param {number} opening
 */
export function wayToPar(score, par, opening) {
  return Math.min(1, (opening - score) / Math.max(1, opening - (par ?? 0)));
}

/**
 * The score beside par or a puzzle's target, over a bar that fills as they meet. The best score so
 * far is shown while it is better than the present one.
 * @param {number} opening
 */
export function scoreboard(opening) {
  const numbers = h("dl", "spread");
  const bar = h("i");
  const element = h("div", "scoreboard", numbers, h("div", "progress", bar));

  /**
   * @param {number} score
   * @param {Api.DealFacts & {target?: number | null}} deal
   */
  function show(score, deal, best = score) {
    const { target = null } = deal;
    const goal = target ?? deal.par;
    const label = target === null ? parLabel(deal) : t("puzzle.target");
    update(
      numbers,
      h("div", "score", h("dt", {}, t("score")), h("dd", {}, score)),
      best < score && h("div", "best", h("dt", {}, t("game.bestSoFar")), h("dd", {}, best)),
      h("div", "par", h("dt", {}, label), h("dd", {}, goal ?? "…")),
    );
    setStyle(bar, { scale: `${wayToPar(score, goal, opening)} 1` });
  }

  return { element, show };
}
