import { t } from "../core/i18n.js";

/** @param {Api.LeagueEvent} event @param {number | null} round */
export function roundName({ kind, name, rounds }, round) {
  if (kind === "race") return t("race");
  if (rounds.length === 1) return name;
  return `${t("round.of", { round: round ?? 1, rounds: rounds.length })} · ${name}`;
}
