/** The ways into a game. Each ends at `/game/{id}`, so a reload never starts another. */

/** @import {Page} from "../core/router.js" */
/** @import {Attempt} from "../core/shapes.js" */
/** @import {Visit} from "../core/visit.js" */
import * as api from "../core/api.js";
import { withQuery } from "../core/http.js";
import { useRest } from "../core/resources.js";
import { GameScreen } from "../play/game-screen.js";
import { isSending } from "../play/outbox.js";
import { rulesetName } from "../ui/words.js";

const WAITING_MS = 2000;

/** @type {Page} */
export const gamePage = (visit) => gameView(visit, () => api.attempt(visit.params.attempt));

/** @type {Page} */
export const enterChallenge = (visit) => gameView(visit, () => api.enter(visit.params.challenge));

/** @type {Page} */
export const enterNumberedDeal = (visit) =>
  gameView(visit, () => api.practise(visit.params.ruleset, Number(visit.params.number)));

/** @param {Visit} visit @param {() => Promise<Attempt>} ask @returns {ReturnType<Page>} */
export async function gameView({ query, signal, keep, redrawAt, redrawIn }, ask) {
  /** The submission at whose turning point the game began. */
  const review = Number(query.review?.match(/^\d+$/));
  const screen = await keep("game", () => openGame(ask(), review, signal));
  if ("redirect" in screen) return screen;
  if (screen.element.isConnected) await screen.refresh();
  const { id, ruleset, closes_at } = screen.attempt;
  redrawAt(closes_at);
  if (screen.isWaiting) redrawIn(WAITING_MS);
  return {
    title: rulesetName(ruleset),
    content: keep("table", () => screen.element),
    shape: "table",
    address: withQuery(`/game/${id}`, { review }),
  };
}

/** @param {Promise<Attempt>} asked @param {number} review @param {AbortSignal} signal */
async function openGame(asked, review, signal) {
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
  return screen;
}

/**
 * Its code is fetched only now, since most games are no rounds.
 * @param {string} eventId
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 */
async function loadRound(eventId, attempt, signal) {
  const [{ Round }, event] = await Promise.all([
    import("../play/round.js"),
    api.event(eventId),
    useRest(),
  ]);
  const entrants = event.kind === "race" ? (await api.entrants(eventId)).results : [];
  return new Round(event, entrants, attempt, signal);
}
