import { fill, h, setStyle } from "../core/dom.js";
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
 * The score beside par, over a bar that fills as they meet.
 * @param {number} opening
 */
export function scoreboard(opening) {
  const numbers = h("dl");
  const bar = h("div", "progress");
  const element = h("div", "scoreboard", numbers, bar);

  /** @param {number} score @param {import("../core/shapes.js").DealFacts} deal */
  function show(score, deal) {
    fill(
      numbers,
      h("div", "score", h("dt", {}, t("score")), h("dd", {}, score)),
      h("div", "par", h("dt", {}, parLabel(deal)), h("dd", {}, deal.par ?? "…")),
    );
    setStyle(bar, { "--share": wayToPar(score, deal.par, opening) });
  }

  return { element, show };
}
