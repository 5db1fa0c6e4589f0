import { t } from "../core/i18n.js";

/**
 * Where the game was lost, claiming no more than the solver has proven.
 * @param {{there_after: number, gone_by: number | null}} point
 * @param {{score: number, par: number, moves: string[]}} game
 */
export function turningPointInWords({ there_after: there, gone_by: gone }, { score, par, moves }) {
  if (score <= par) return t("turn.found");
  if (gone === there + 1) return t("turn.exact", { gone });
  if (!gone && there === moves.length) return t("turn.stopped");
  const since = there ? t("turn.after", { there }) : t("turn.atStart");
  return gone ? t("turn.between", { since, gone }) : t("turn.unproven", { since });
}
