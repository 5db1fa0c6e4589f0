/** What a screen reader is told once a step is confirmed. */

import { t } from "../core/i18n.js";
import { cardName, cardsOfMove, moveName } from "../table/cards.js";
import { layoutOf } from "../table/layouts/index.js";
import { RESTART, UNDO } from "./outbox.js";

/** @param {string} step @param {import("../core/shapes.js").Attempt} attempt After the step. */
export function narrate(step, { position, score, legal_moves }) {
  const newest = !cardsOfMove(step).length && layoutOf(position).lastDealt?.(position);
  const action = () => {
    if (step === UNDO) return t("say.undone");
    if (step === RESTART) return t("say.restarted");
    return newest ? t("say.dealt", { card: cardName(newest) }) : moveName(step);
  };
  return t("say.step", { action: action(), score, n: legal_moves.length });
}
