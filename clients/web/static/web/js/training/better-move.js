/** A game begun at a review's turning point, which asks for the better move and judges the try. */

/** @import {Exercise, Screen} from "../play/exercise.js" */
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { consultSolver } from "../play/hints.js";
import { moveLabel } from "../table/cards.js";
import { waitingNote } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { showError } from "../ui/notices.js";
import { practise } from "./api.js";
import { verdict } from "./verdict.js";

const REVIEWS_REMEMBERED = 100;

/** @returns {number[]} */
const answered = () => load("reviews.answered") ?? [];

/** @param {number} submission Whether its better move has been found, or asked to be shown. */
export const isAnswered = (submission) => answered().includes(submission);

/** @param {number} submission */
export function markAnswered(submission) {
  if (isAnswered(submission)) return;
  save("reviews.answered", [...answered(), submission].slice(-REVIEWS_REMEMBERED));
}

/** @param {number} submission @param {number} ply @param {AbortSignal} signal */
export async function findBetterMove(submission, ply, signal, { replace = false } = {}) {
  const { id } = await practise({ submission, ply }, signal);
  await go(`/game/${id}?review=${submission}`, { replace });
}

/**
 * Any move that keeps the best known score is right, and not only the one that the review names.
 * @param {Screen} screen
 * @param {{submission: number, slip: Api.ReviewedMove, best: number}} question `best` was in reach
 *   before the slip.
 * @returns {Exercise}
 */
export function betterMoveExercise({ session, signal, redraw }, { submission, slip, best }) {
  const { ply, better = "" } = slip;
  /**
   * Null until the solver says.
   * @type {Map<string, Pick<Api.Hint, "best_low" | "best_high"> | null>}
   */
  const outlooks = new Map();
  outlooks.set(slip.move, slip).set(better, { best_low: best, best_high: best });
  let isShown = false;

  /** @param {string} move The one on the table. */
  async function askSolver(move) {
    outlooks.set(move, null);
    try {
      outlooks.set(move, await consultSolver(session.attempt, signal));
    } catch (error) {
      outlooks.set(move, { best_low: null, best_high: null });
      showError(error);
    }
    if (!signal.aborted) redraw();
  }

  function changed() {
    const { moves } = session.view;
    if (moves.length !== ply + 1) return;
    if (session.isSettled && !outlooks.has(moves[ply])) askSolver(moves[ply]);
    if ((outlooks.get(moves[ply])?.best_high ?? Infinity) <= best) markAnswered(submission);
  }

  /** A dealt card cannot be put back, so that takes a new game. */
  const retry = () =>
    session.view.canUndo
      ? session.act({ type: "undo" })
      : findBetterMove(submission, ply, signal, { replace: true });

  function show() {
    isShown = true;
    markAnswered(submission);
    redraw();
  }

  function message() {
    const { moves } = session.view;
    if (moves.length > ply + 1) return null;
    if (moves.length === ply) {
      if (isShown) return verdict(false, [t("review.better"), " ", moveLabel(better)]);
      const title = [t("better.task"), " ", moveLabel(slip.move)];
      const showMe = button(t("better.show"), show, { kind: "small" });
      return verdict(false, title, t("better.keep", { best }), showMe);
    }
    const outlook = outlooks.get(moves[ply]);
    if (!outlook) return waitingNote(t("hint.thinking"));
    const { best_low: low, best_high: high } = outlook;
    if (high !== null && high <= best)
      return verdict("right", t("better.right"), t("better.playOn", { best: high }));
    const again = button(t("puzzle.retry"), retry, { kind: "small primary" });
    if (low === null || low <= best)
      return verdict(false, t("better.unproven", { best }), null, again);
    const title = t(moves[ply] === slip.move ? "better.same" : "better.wrong");
    return verdict("wrong", title, t("better.atBest", { best: low }), again);
  }

  return {
    exit: `/result/${submission}?review=1`,
    changed,
    message,
    shownMove: () => (isShown && session.view.moves.length === ply ? better : undefined),
  };
}
