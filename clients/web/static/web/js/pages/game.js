/** The ways into a game. Each ends at `/game/{id}`, so a reload never starts another. */

/** @import {Page} from "../core/router.js" */
import * as api from "../core/api.js";
import { withQuery } from "../core/http.js";
import { GameScreen } from "../play/game-screen.js";
import { isSending } from "../play/outbox.js";
import { rulesetName } from "../ui/words.js";

/** @type {Page} */
export const gamePage = ({ params, query, signal }) =>
  gameView(api.attempt(params.attempt), signal, Number(query.review?.match(/^\d+$/)));

/** @type {Page} */
export const enterChallenge = ({ params, signal }) => gameView(api.enter(params.challenge), signal);

/** @type {Page} */
export const enterNumberedDeal = ({ params, signal }) =>
  gameView(api.practise(params.ruleset, Number(params.number)), signal);

/**
 * @param {Promise<import("../core/shapes.js").Attempt>} asked
 * @param {AbortSignal} signal
 * @param {number} [review] The submission at whose turning point the game began.
 * @returns {ReturnType<Page>}
 */
export async function gameView(asked, signal, review = 0) {
  const mayBeOvertaken = isSending(); // by a step that is on its way from another page
  const [attempt, rulesets] = await Promise.all([asked, api.rulesets()]);
  // A puzzle ends on its table.
  if (attempt.finished && !attempt.puzzle)
    return { redirect: `/result/${(await api.finish(attempt)).id}` };
  const [ruleset] = rulesets.filter(({ id }) => id === attempt.ruleset);
  const hasHints =
    !attempt.ranked && (!attempt.challenge || (await api.challenge(attempt.challenge)).closed);
  const round = attempt.event ? await loadRound(attempt.event, attempt, signal) : null;
  const exercise =
    attempt.puzzle || (review && !attempt.challenge)
      ? await (await import("../training/exercises.js")).exerciseFor(attempt, review)
      : null;
  signal.throwIfAborted();
  const screen = new GameScreen(attempt, ruleset, hasHints, signal, { round, exercise });
  if (mayBeOvertaken) screen.refresh();
  return {
    title: rulesetName(ruleset.id),
    content: screen.element,
    shape: "table",
    address: withQuery(`/game/${attempt.id}`, { review }),
  };
}

/**
 * Its code is fetched only now, since most games are no rounds.
 * @param {string} eventId
 * @param {import("../core/shapes.js").Attempt} attempt
 * @param {AbortSignal} signal
 */
async function loadRound(eventId, attempt, signal) {
  const [{ Round }, event] = await Promise.all([import("../play/round.js"), api.event(eventId)]);
  const entrants = event.kind === "race" ? (await api.entrants(eventId)).results : [];
  return new Round(event, entrants, attempt, signal);
}
