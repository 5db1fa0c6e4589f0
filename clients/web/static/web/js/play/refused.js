/** What a player can do with steps that the server has refused. */

/** @import {SavedGame} from "./saved.js" */
import { DEAL } from "../rules/deck.js";
import { UNDO } from "../rules/game.js";
import { draftAttempt } from "./opening.js";
import { lineOf, NOTHING_UNSENT } from "./saved.js";

/**
 * @typedef {"here" | "there" | "practice" | "result" | "retry" | "discard"} Option
 * @typedef {object} Dilemma
 * @property {"diverged" | "dealt" | "closed" | "ended" | "other"} kind
 * @property {Partial<Record<Option, SavedGame | null>>} options What each makes of the game.
 */

/** @param {SavedGame} game With a refusal. @returns {Dilemma} */
export function dilemmaOf(game) {
  const { code, latest = null } = game.refusal ?? {};
  const theirs = { ...game, ...NOTHING_UNSENT, attempt: latest ?? game.attempt, redo: [] };
  if (latest && (latest.finished || code === "challenge_closed")) {
    const score = latest.finished ? latest.score : latest.best_score;
    const result = { ...theirs, ending: { best: true, score } };
    const practice = asPractice(game);
    const kind = code === "challenge_closed" ? "closed" : "ended";
    return { kind, options: { ...(practice && { practice }), result } };
  }
  if (latest && code === "stale_version") {
    const here = playedOver(game, latest);
    return { kind: here ? "diverged" : "dealt", options: { ...(here && { here }), there: theirs } };
  }
  const discard = latest && theirs;
  return { kind: "other", options: { retry: { ...game, refusal: null }, discard } };
}

/** @param {SavedGame} game */
function asPractice(game) {
  const { challenge, date, number, deck, start_ply } = game.attempt;
  if (start_ply || !(challenge || number)) return null;
  const again = playedOver(game, draftAttempt(game.attempt, deck, { challenge, date, number }));
  return again && { ...again, key: again.attempt.id, startKey: again.attempt.id, isDraft: true };
}

/**
 * This device's game as steps from another position: by way of its best, so that this still counts.
 * @param {SavedGame} game
 * @param {Api.Attempt} attempt
 * @returns {SavedGame | null} Null if a card dealt there cannot be put back.
 */
function playedOver(game, attempt) {
  const { moves, score } = lineOf(game);
  const drawn = { moves, score };
  const isReachable = game.best && route(attempt.moves, game.best.moves);
  const lowest = isReachable && game.best && game.best.score < score ? game.best : drawn;
  const best = lowest.score < attempt.best_score ? lowest : null;
  const via = (best ?? drawn).moves;
  const [there, onwards] = [route(attempt.moves, via), route(via, moves)];
  if (!there || !onwards) return null;
  // An ending stands only if it still gives the score that was confirmed.
  const isAsConfirmed =
    !game.ending?.best || game.ending.score === (best?.score ?? attempt.best_score);
  const ending = isAsConfirmed ? game.ending : null;
  const steps = [...there, ...onwards];
  return { ...game, ...NOTHING_UNSENT, attempt, steps, drawn, best, ending };
}

/** @param {string[]} from @param {string[]} to Lines on one deal. */
function route(from, to) {
  const fork = from.findIndex((move, ply) => move !== to[ply]);
  const undone = fork < 0 ? [] : from.slice(fork);
  if (undone.includes(DEAL)) return null;
  return [...undone.map(() => UNDO), ...to.slice(from.length - undone.length)];
}
