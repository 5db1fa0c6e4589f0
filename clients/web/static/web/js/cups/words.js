import { formatDay } from "../core/dates.js";
import { t } from "../core/i18n.js";
import { playerName } from "../ui/components.js";

const LAST_ROUNDS = /** @type {const} */ (["cup.final", "cup.semis", "cup.quarters"]);

/** @param {number} round From 1. @param {number} left 1 in the final. */
export const roundName = (round, left) => t(LAST_ROUNDS[left - 1] ?? "cup.round", { n: round });

/** @param {Api.CupSummary} cup */
export function cupFacts({ players, first_day, champion }) {
  const state = champion
    ? t("cup.wonBy", { name: `\u2068${playerName(champion)}\u2069` }) // isolated, as in `bdi`
    : t("cup.from", { date: formatDay(first_day, "short") });
  return `${t("players", { n: players })} · ${state}`;
}
