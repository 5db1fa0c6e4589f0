/** The day's puzzles, as a list and as text to share. */

/** @import {DailyPuzzle, DailyPuzzles} from "../core/shapes.js" */
import { formatDay } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkRow } from "../ui/components.js";
import { leagueName, rulesetName } from "../ui/words.js";

/** @param {DailyPuzzle} puzzle */
export const isAnswered = ({ status }) => status === "solved" || status === "failed";

/** @param {DailyPuzzles} set */
export const solvedCount = ({ puzzles }) => ({
  solved: puzzles.filter(({ status }) => status === "solved").length,
  puzzles: puzzles.length,
});

/**
 * It names no card, no move and no target.
 * @param {DailyPuzzles} set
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

/** @param {DailyPuzzle} puzzle */
export function puzzleRow(puzzle) {
  const { place, ruleset, length, status } = puzzle;
  const isSolved = status === "solved";
  const chip = h(
    "span",
    isSolved ? "chip at-par" : "chip off-par",
    icon(isSolved ? "check" : "close"),
  );
  const end = isAnswered(puzzle)
    ? h(
        "span",
        "standing",
        h("span", "muted", t(isSolved ? "puzzle.solved" : "puzzle.missed")),
        chip,
      )
    : h("span", "button small", t(status === "open" ? "continue" : "puzzle.solve"));
  const detail = `${rulesetName(ruleset)} · ${t("moves", { n: length })}`;
  return linkRow(`/puzzles/daily/${place}`, t("puzzle.numbered", { place }), detail, end);
}
