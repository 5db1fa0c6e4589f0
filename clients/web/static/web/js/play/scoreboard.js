import { fill, h, setStyle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { parLabel } from "../ui/words.js";

const OPENING_SCORE = 52;

/**
 * How much of the way from a fresh deal to par a score is.
 * @param {number} score
 * @param {number | null} par
 */
export function wayToPar(score, par, opening = OPENING_SCORE) {
  return Math.min(1, (opening - score) / Math.max(1, opening - (par ?? 0)));
}

/** The score beside par, over a bar that fills as they meet. */
export function scoreboard(opening = OPENING_SCORE) {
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
