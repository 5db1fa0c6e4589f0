/** What a puzzle adds to the table: the verdict on each move, the solution and the way onwards. */

/** @import {Exercise, Screen} from "../play/exercise.js" */
import { askForHint } from "../core/api.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { ratingChange } from "../races/rating.js";
import { moveLabel } from "../table/cards.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { dailyPuzzles, nextPuzzle } from "./api.js";
import { isAnswered } from "./puzzle-set.js";
import { verdict } from "./verdict.js";

/** @param {Api.Attempt} attempt */
const puzzleOf = (attempt) => /** @type {Api.Puzzle} */ (attempt.puzzle);

/** @param {Screen} screen @returns {Exercise} */
export function puzzleExercise({ session, signal, redraw }) {
  const { start_ply: start, target } = session.attempt;
  const { daily, rating, length } = puzzleOf(session.attempt);
  let showsSolution = false;

  const retry = () => session.act({ type: "restart" });

  /** The solution's next move, while it is shown and the table has kept to it. */
  function solutionMove() {
    const { solution } = puzzleOf(session.attempt);
    const played = session.view.moves.slice(start);
    const isOnLine = showsSolution && played.every((move, index) => move === solution?.[index]);
    return isOnLine ? solution?.[played.length] : undefined;
  }

  async function showSolution() {
    if (!(await session.settle()) || session.isOver) return;
    if (puzzleOf(session.attempt).status === "open") {
      const question = { title: t("puzzle.giveUp"), text: t("puzzle.giveUpCost") };
      if (!(await confirmed({ ...question, action: t("puzzle.show") }))) return;
      await askForHint(session.attempt).catch(session.catchUp);
      await session.refresh();
    }
    showsSolution = true;
    if (solutionMove()) redraw();
    else retry();
  }

  async function next() {
    if (!daily) return go(`/game/${(await nextPuzzle(signal)).id}`, { replace: true });
    const { date, puzzles } = await dailyPuzzles();
    signal.throwIfAborted();
    const later = puzzles.find((each) => each.place > daily.place && !isAnswered(each));
    const isCurrent = later && date === daily.date;
    return go(isCurrent ? `/puzzles/daily/${later.place}` : "/puzzles", { replace: true });
  }

  function message() {
    const { attempt, view } = session;
    const { status, mistake, my_rating } = puzzleOf(attempt);
    const { before, after } = my_rating;
    const change = after !== null && [
      t("race.newRating", { rating: `${after}` }),
      "\u00a0",
      ratingChange({ before, after }),
    ];
    const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, { kind: "small primary" });

    if (attempt.finished) {
      const title = status === "solved" ? "puzzle.right" : "puzzle.reached";
      const isReached = attempt.score === target;
      const onwards = action(t("puzzle.next"), next);
      return verdict(isReached && "right", t(isReached ? title : "puzzle.missed"), change, onwards);
    }
    // An undo is drawn before the server has withdrawn the mistake.
    if (mistake && view.moves[mistake.ply] === mistake.move) {
      const title = [moveLabel(mistake.move), " ", t("puzzle.wrong", { best: mistake.best })];
      return verdict("wrong", title, change, action(t("puzzle.retry"), retry));
    }
    const move = solutionMove();
    if (move) return verdict(false, [t("puzzle.solutionGoes"), " ", moveLabel(move)], change);
    const made = view.moves.length - start;
    if (made && !session.isSettled) return verdict(false, t("puzzle.checking"));
    if (made) return verdict("right", t("puzzle.goOn"), t("puzzle.left", { n: length - made }));
    const detail =
      status === "open"
        ? `${t("puzzle.oneWay")} ${t("race.newRating", { rating: `${before}` })}`
        : t("puzzle.unrated");
    return verdict(false, t("puzzle.task", { target: target ?? 0, n: length }), detail);
  }

  const name = daily ? t("puzzle.numbered", { place: daily.place }) : t("puzzle");
  return {
    name: `${name} · ${t("puzzle.rating", { rating: `${rating}` })}`,
    exit: "/puzzles",
    tools: {
      hint: { label: t("puzzle.solution"), symbol: "hint", action: showSolution },
      finish: { label: t("puzzle.next"), symbol: "next", action: next },
    },
    message,
    shownMove: solutionMove,
  };
}
