/** Which exercise a game is, if any. */

/** @import {ExerciseMaker} from "../play/exercise.js" */
import * as api from "../core/api.js";
import { nullOn } from "../core/http.js";
import { useFeature, useRest } from "../core/resources.js";
import { betterMoveExercise } from "./better-move.js";
import { puzzleExercise } from "./puzzle.js";

/**
 * @param {Api.Attempt} attempt
 * @param {number} submission Whose review the game was begun from, by its address.
 * @returns {Promise<ExerciseMaker | null>}
 */
export async function exerciseFor(attempt, submission) {
  await Promise.all([useRest(), useFeature("training")]);
  if (attempt.puzzle) return puzzleExercise;
  const { start_ply: ply, par } = attempt;
  // The reviewed game may be gone, which leaves ordinary practice.
  const moves = (await api.review(submission).catch(nullOn("not_found")))?.moves ?? [];
  const slip = moves.at(ply);
  const best = ply ? moves[ply - 1]?.best_high : par;
  if (!slip?.better || best === null) return null;
  return (screen) => betterMoveExercise(screen, { submission, slip, best });
}
