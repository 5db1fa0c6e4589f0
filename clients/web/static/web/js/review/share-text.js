/** A result as text to paste anywhere. It names no card and no move. */

import { t } from "../core/i18n.js";
import { openingScore, wayToPar } from "../play/scoreboard.js";
import { dealName, leagueName, overPar, parText, placeText, rulesetName } from "../ui/words.js";

const SQUARES = 10;

/**
 * @param {Api.Submission} result
 * @param {string} origin
 * @param {string} [duel] Its link. The deal's number then stays out, or the friend could rehearse.
 */
export function shareText(result, origin, duel) {
  const { ruleset, date, daily_date, score, par } = result;
  const number = duel ? null : result.number;
  const page = number ? `/practice/${ruleset}/${number}` : "/";
  const address = `${origin}${page}?share=${result.share_key}`; // which gives it a preview
  const way = wayToPar(score, par, openingScore(result)) * SQUARES;
  const squares = Array.from({ length: SQUARES }, (_, index) =>
    way >= index + 1 ? "🟩" : way > index ? "🟨" : "⬜",
  );
  return [
    `${leagueName()} · ${rulesetName(ruleset)} · ${dealName({ date, daily_date, number })}`,
    squares.join("") + (overPar(result) === 0 ? " 🏆" : ""),
    `${t("score")} ${score} · ${parText(result)} · ${placeText(result)}`,
    duel ? `${t("duel.share", { score })}\n${duel}` : address,
  ].join("\n");
}
