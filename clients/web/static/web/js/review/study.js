/** A finished game on a table, with the solver's review beside it once that is written. */

import * as api from "../core/api.js";
import { formatMoment } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/waiting.js";
import { moveLabel } from "../table/cards.js";
import { findBetterMove, isAnswered, markAnswered } from "../training/better-move.js";
import { showError } from "../ui/notices.js";
import { waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { reviewChart } from "./chart.js";
import { playableViewer, playFrom } from "./play-from-here.js";
import { turningPointInWords } from "./turning-point.js";

/**
 * What a review may say changes when its deal closes, and when staff set the result aside.
 * @param {Visit} visit
 * @param {Api.Submission} submission
 * @param {Api.Replay} replay
 * @param {boolean} isClosed
 */
export const keptStudy = ({ keep, signal }, submission, replay, isClosed) =>
  keep(`review ${isClosed} ${isSetAside(submission)}`, () => study(submission, replay, signal));

/** @param {Api.Submission} submission */
const isSetAside = ({ status }) => status === "held" || status === "void";

/** @param {Api.Submission} submission @param {Api.Replay} replay @param {AbortSignal} signal */
function study(submission, replay, signal) {
  const { id } = submission;
  /** @type {ReturnType<typeof reviewChart> | undefined} */
  let chart;
  /**
   * The first slip, while its better move is kept back for the visitor to find.
   * @type {Api.ReviewedMove | undefined}
   */
  let asked;
  const viewer = playableViewer(replay, {
    play: (ply) =>
      ply === asked?.ply
        ? findBetterMove(id, ply, signal)
        : playFrom({ submission: id }, ply, signal, submission),
    isOver: submission.won,
    onStep: (step) => chart?.point(step),
  });
  const notes = h("div", "stack", waitingNote(t("review.pending")));

  /** @param {Api.Review} review @param {number | null} par */
  function showReview(review, par) {
    const { turning_point: point } = review;
    const when = review.sealed_until && formatMoment(review.sealed_until);
    if (!review.available) {
      const why = when ? t("review.sealed", { when }) : t("error.duel_under_way");
      return fill(notes, h("p", "callout", why));
    }
    if (!point || par === null) return fill(notes, h("p", "muted", t("review.failed")));

    asked = isAnswered(id) ? undefined : review.moves.find((move) => move.better);
    const moves = review.moves.map((move) => (move === asked ? { ...move, better: "" } : move));
    const slips = moves.filter((move) => move.lost_ground);
    chart = moves.length ? reviewChart(moves, par, viewer.seek) : undefined;
    fill(
      notes,
      h("p", "verdict", turningPointInWords(point, { ...submission, par })),
      asked && question(asked, () => showReview(review, par)),
      chart && h("figure", {}, h("figcaption", "muted", t("review.chart")), chart.element),
      moves.some((move) => move.best_low < move.best_high) &&
        h("p", "legend muted", t("review.unknown")),
      slips.length > 0 &&
        h(
          "ul",
          "slips",
          slips.map((slip) => slipRow(slip, viewer.reveal)),
        ),
      when && slips.length > 0 && h("p", "callout", t("review.betterLater", { when })),
      review.hindsight && h("p", "muted", t("review.hindsight")),
      !when && linkButton(t("compare.open"), `/compare/${id}`),
    );
    viewer.annotate(moves);
  }

  /** @param {Api.ReviewedMove} slip @param {() => void} redraw */
  function question({ ply }, redraw) {
    function show() {
      markAnswered(id);
      redraw();
      notes.querySelector("button")?.focus(); // the slip's row, which now names the move
      viewer.reveal(ply);
    }
    const actions = [
      button(t("better.find"), () => findBetterMove(id, ply, signal), { kind: "small primary" }),
      button(t("better.show"), show, { kind: "small" }),
    ];
    const words = h("p", {}, t("better.question", { move: ply + 1 }));
    return h("div", "callout question", words, h("div", "actions", actions));
  }

  async function awaitReview() {
    async function fetch() {
      const review = await api.review(id);
      viewer.playButton.hidden = Boolean(review.sealed_until) || !review.available;
      return review;
    }
    /** @param {Api.Review} review */
    const isFinal = (review) => review.status === "ready" || review.failed || !review.available;
    const review = await poll(fetch, signal, isFinal);
    showReview(review, submission.par ?? (await api.submission(id)).par);
  }

  if (isSetAside(submission)) fill(notes, h("p", "muted", t("review.failed")));
  else {
    viewer.playButton.hidden = true; // until it is known that the deal may be studied
    awaitReview().catch(showError);
  }
  const panel = h("div", "panel stack", h("h2", {}, t("review")), notes);
  return h("section", { class: "study parts", id: "review" }, panel, viewer.element);
}

/** @param {Api.ReviewedMove} slip @param {(ply: number) => void} show */
function slipRow({ ply, move, better, best_low, best_high }, show) {
  const best = best_low === best_high ? `${best_high}` : `${best_low}–${best_high}`;
  const parts = [
    h("span", {}, t("review.moveNumber", { move: ply + 1 }), " ", moveLabel(move)),
    h("span", "muted", t("review.bestAfter", { best })),
    better && h("span", "instead", t("review.better"), " ", moveLabel(better)),
  ];
  return h("li", {}, h("button", { type: "button", onclick: () => show(ply) }, parts));
}
