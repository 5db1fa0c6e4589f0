/** What a screen reader is told of a step. */

import { t } from "../core/i18n.js";
import { RESTART, UNDO } from "../rules/game.js";
import { cardName, cardsOfMove, moveName } from "../table/cards.js";
import { layoutOf } from "../table/layouts/index.js";

/** @param {string} step @param {import("../rules/game.js").Game} game After the step. */
export function narrate(step, { position, score, legalMoves }) {
  const newest = !cardsOfMove(step).length && layoutOf(position).lastDealt?.(position);
  const action = () => {
    if (step === UNDO) return t("say.undone");
    if (step === RESTART) return t("say.restarted");
    return newest ? t("say.dealt", { card: cardName(newest) }) : moveName(step);
  };
  return t("say.step", { action: action(), score, n: legalMoves.length });
}
