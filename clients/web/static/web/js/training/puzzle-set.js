/** The day's puzzles, as a list and as text to share. */

import { formatDay } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkRow } from "../ui/components.js";
import { leagueName, rulesetName } from "../ui/words.js";

/** @param {Api.DailyPuzzle} puzzle */
export const isAnswered = ({ status }) => status === "solved" || status === "failed";

/** @param {Api.DailyPuzzles} set */
export const solvedCount = ({ puzzles }) => ({
  solved: puzzles.filter(({ status }) => status === "solved").length,
  puzzles: puzzles.length,
});

/**
 * It names no card, no move and no target.
 * @param {Api.DailyPuzzles} set
 * @param {string} origin
 */
export function puzzleShareText(set, origin) {
  const squares = set.puzzles.map(({ status }) => (status === "solved" ? "🟩" : "🟥"));
  const { solved, puzzles } = solvedCount(set);
  return [
    `${leagueName()} · ${t("today.puzzles")} · ${formatDay(set.date, "short")}`,
    `${squares.join("")} ${solved}/${puzzles}`,
    `${origin}/puzzles`,
  ].join("\n");
}

/** @param {Api.DailyPuzzle} puzzle */
export function puzzleRow(puzzle) {
  const { place, ruleset, length, status } = puzzle;
  const isSolved = status === "solved";
  const mark = icon(isSolved ? "check" : "close");
  const chip = h("span", isSolved ? "chip at-par" : "chip off-par", mark);
  const outcome = h("span", "muted", t(isSolved ? "puzzle.solved" : "puzzle.missed"));
  const end = isAnswered(puzzle)
    ? h("span", "standing", outcome, chip)
    : h("span", "button small", t(status === "open" ? "continue" : "puzzle.solve"));
  const detail = `${rulesetName(ruleset)} · ${t("moves", { n: length })}`;
  return linkRow(`/puzzles/daily/${place}`, t("puzzle.numbered", { place }), detail, end);
}
