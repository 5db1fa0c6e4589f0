import { t } from "../core/i18n.js";
import { mineFirst } from "../core/identity.js";
import { dealName, rulesetName } from "../ui/words.js";

/** @param {Api.Duel} duel */
export function sidesOf({ sides }) {
  const [mine, theirs] = mineFirst(sides);
  return { mine, theirs, rival: theirs.player?.name ?? t("deletedAccount") };
}

/**
 * My having no score does not tell, since a voided game has none either.
 * @param {Api.Duel} duel
 */
export const isChecking = (duel) =>
  duel.status === "open" && !duel.my_turn && (!duel.submission || sidesOf(duel).theirs.played);

/** @param {Api.Duel} duel */
export function verdict(duel) {
  const { mine, theirs } = sidesOf(duel);
  if (duel.status === "void") return t("duel.void");
  if (duel.status === "decided")
    return t(mine.won ? "duel.won" : theirs.won ? "duel.lost" : "duel.drawn");
  if (duel.my_turn) return t("duel.myTurn");
  return t(isChecking(duel) ? "duel.checking" : "duel.theirTurn");
}

/** @param {Pick<Api.Duel, "ruleset" | "date">} duel */
export const dealOf = ({ ruleset, date }) =>
  `${rulesetName(ruleset)} · ${dealName({ date, number: null })}`;
