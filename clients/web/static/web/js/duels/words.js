import { t } from "../core/i18n.js";
import { mineFirst } from "../core/identity.js";
import { dealName, rulesetName } from "../ui/words.js";

/** @param {Api.Duel} duel */
export function sidesOf({ sides }) {
  const [mine, theirs] = mineFirst(sides);
  return { mine, theirs, rival: theirs.player?.name ?? t("deletedAccount") };
}

/** @param {Api.Duel} duel */
export function verdict(duel) {
  const { mine, theirs } = sidesOf(duel);
  if (duel.status === "void") return t("duel.void");
  if (duel.status === "decided")
    return t(mine.won ? "duel.won" : theirs.won ? "duel.lost" : "duel.drawn");
  if (duel.my_turn) return t("duel.myTurn");
  return t(mine.played ? "duel.theirTurn" : "duel.checking");
}

/** @param {Pick<Api.Duel, "ruleset" | "date">} duel */
export const dealOf = ({ ruleset, date }) =>
  `${rulesetName(ruleset)} · ${dealName({ date, number: null })}`;
