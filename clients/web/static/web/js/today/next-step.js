/** What to offer after a result. It is never a deal that cannot be won. */

import { families } from "./deals.js";
import { isCurrent } from "./snapshot.js";

/**
 * After a daily, another of today's, and one that is under way before a new one. After practice,
 * or with no daily left, a practice deal: of the same ruleset, if its deals can be won.
 * @param {Pick<Api.Submission, "challenge" | "ruleset">} result
 * @param {Api.Today} today
 * @returns {{daily?: Api.Challenge, practice?: string}}
 */
export function nextStep(result, today) {
  /** @param {{challenge: string | null}[]} list @param {Api.Challenge} daily */
  const has = (list, daily) => list.some(({ challenge }) => challenge === daily.id);
  const games = isCurrent(today) ? families(today) : [];
  const dailies = [
    ...games.map(({ first }) => first),
    ...games.flatMap(({ variants }) => variants),
  ];
  const open = dailies.filter(
    (each) => each.winnable && !each.void && !has([result, ...today.results], each),
  );
  const daily = open.find((each) => has(today.games, each)) ?? open[0];

  const winnable = today.rulesets.filter(({ dailies_can_be_won }) => dailies_can_be_won);
  const same = winnable.find(({ id }) => id === result.ruleset);
  if (daily && (result.challenge || !same)) return { daily };
  return { practice: (same ?? winnable.find(({ active }) => active) ?? winnable[0]).id };
}
