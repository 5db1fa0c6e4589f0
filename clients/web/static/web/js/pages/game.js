/** The ways into a game. Each ends at `/game/{id}`, so a reload never starts another. */

/** @import {SavedGame} from "../play/saved.js" */
import * as api from "../core/api.js";
import { codeOf, withQuery } from "../core/http.js";
import { useRest } from "../core/resources.js";
import { keptRuleset } from "../play/device.js";
import { GameScreen } from "../play/game-screen.js";
import { enter, practise, resume } from "../play/opening.js";
import { dropIfOut, isOutOfReach } from "../play/outbox.js";
import { find } from "../play/saved.js";
import { rulesetName } from "../ui/words.js";

const WAITING_MS = 2000;

/** @type {Page} */
export const gamePage = (visit) => gameView(visit, () => resume(visit.params.attempt));

/** @type {Page} */
export const enterChallenge = (visit) => gameView(visit, () => enter(visit.params.challenge));

/** @type {Page} */
export const enterNumberedDeal = (visit) =>
  gameView(visit, () => practise(visit.params.ruleset, Number(visit.params.number)));

/** @param {Visit} visit @param {() => Promise<SavedGame>} ask @returns {ReturnType<Page>} */
export async function gameView({ query, signal, keep, redrawAt, redrawIn }, ask) {
  /** The submission at whose turning point the game began. */
  const review = Number(query.review?.match(/^\d+$/));
  const screen = await keep("game", () => openGame(ask(), review, signal));
  if ("redirect" in screen) return screen;
  if (screen.element.isConnected) await screen.refresh();
  else setTimeout(() => screen.tellNews()); // opening a page closes any dialog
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

/** @param {Promise<SavedGame>} asked @param {number} review @param {AbortSignal} signal */
async function openGame(asked, review, signal) {
  const game = await asked;
  const { attempt } = game;
  // A puzzle ends on its table.
  if (attempt.finished && !attempt.puzzle)
    return { redirect: `/result/${(game.result ?? (await api.finish(attempt))).id}` };
  const [ruleset, hasHints, round] = await Promise.all([
    rulesetOf(attempt),
    allowsHints(attempt),
    attempt.event ? loadRound(attempt.event, attempt, signal) : null,
  ]).catch((error) => {
    if (game.refusal) dropIfOut(game, codeOf(error));
    throw error;
  });
  const exercise =
    attempt.puzzle || (review && !attempt.challenge)
      ? await (await import("../training/exercises.js")).exerciseFor(attempt, review)
      : null;
  signal.throwIfAborted();
  return new GameScreen(find(game.key) ?? game, ruleset, hasHints, signal, { round, exercise });
}

/** @param {Api.Attempt} attempt */
async function rulesetOf({ ruleset }) {
  return keptRuleset(ruleset) ?? (await api.rulesets()).filter(({ id }) => id === ruleset)[0];
}

/** @param {Api.Attempt} attempt */
async function allowsHints({ ranked, in_duel, challenge }) {
  if (ranked || in_duel) return false;
  if (!challenge) return true;
  return !isOutOfReach() && (await api.challenge(challenge)).closed;
}

/**
 * Its code is fetched only now, since most games are no rounds.
 * @param {string} eventId
 * @param {Api.Attempt} attempt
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
