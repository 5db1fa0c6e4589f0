/** Which exercise a game is, if any. */

/** @import {Attempt} from "../core/shapes.js" */
/** @import {ExerciseMaker} from "../play/exercise.js" */
import * as api from "../core/api.js";
import { codeOf } from "../core/http.js";
import { betterMoveExercise } from "./better-move.js";
import { puzzleExercise } from "./puzzle.js";
import { loadTraining } from "./resources.js";

/**
 * @param {Attempt} attempt
 * @param {number} submission Whose review the game was begun from, by its address.
 * @returns {Promise<ExerciseMaker | null>}
 */
export async function exerciseFor(attempt, submission) {
  await loadTraining();
  if (attempt.puzzle) return puzzleExercise;
  const { start_ply: ply, par } = attempt;
  const moves = await reviewedMoves(submission);
  const slip = moves.at(ply);
  const best = ply ? moves[ply - 1]?.best_high : par;
  if (!slip?.better || best === null) return null;
  return (screen) => betterMoveExercise(screen, { submission, slip, best });
}

/** @param {number} submission It may be gone, which leaves ordinary practice. */
async function reviewedMoves(submission) {
  try {
    return (await api.review(submission)).moves;
  } catch (error) {
    if (codeOf(error) === "not_found") return [];
    throw error;
  }
}
