/** What this device can offer with no network: the deals of its copy of Today, and its own games. */

import { ApiError } from "../core/http.js";
import { isOutsider } from "../core/league.js";
import { fetchToday, isCurrent, lastSeen } from "../today/snapshot.js";
import { isOutOfReach } from "./outbox.js";
import * as saved from "./saved.js";

/** For a visit that does not begin at Today. */
export async function keepTodaysDeals() {
  const seen = lastSeen();
  if (!isOutsider() && !(seen && isCurrent(seen))) await fetchToday();
}

/** @param {string} id */
export const keptRuleset = (id) => lastSeen()?.rulesets.find((each) => each.id === id);

/**
 * The server's list of games under way, brought up to date with this device's.
 * @param {Api.AttemptSummary[]} listed It may be old, while the league is out of reach.
 * @returns {Api.AttemptSummary[]}
 */
export function withGamesHere(listed) {
  const here = saved
    .myGames()
    .filter((game) => saved.isUnsent(game) || game.result || (isOutOfReach() && !isOutdated(game)))
    .map((game) => ({ ...game.attempt, moves: saved.lineOf(game).moves }));
  const others = listed.filter(({ id }) => !here.some((game) => game.id === id));
  return [...here.filter(({ finished, puzzle }) => !finished && !puzzle), ...others];
}

/**
 * A ranked game may have ended without this device: at closing, or on another.
 * @param {saved.SavedGame} game
 */
function isOutdated({ attempt: { ranked, date, challenge } }) {
  const seen = lastSeen();
  if (!ranked || !date || !seen) return false;
  return date < seen.date || seen.results.some((result) => result.challenge === challenge);
}

/**
 * For a request's `catch`: what is kept stands in while the league is out of reach.
 * @template Kept
 * @param {Kept | undefined} kept
 * @returns {(error: unknown) => Kept}
 */
export const orKept = (kept) => (error) => {
  if (kept && error instanceof ApiError && error.isOutcomeUnknown) return kept;
  throw error;
};
