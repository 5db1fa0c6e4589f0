/** The button that opens the position on a viewer's table as practice. */

import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { practise } from "../training/api.js";
import { button, enable } from "../ui/controls.js";
import { replayViewer } from "./viewer.js";

/**
 * From its very start a daily is simply played again, and so keeps its date.
 * @param {Api.Line} line
 * @param {number} ply
 * @param {AbortSignal} signal
 * @param {{challenge: string | null, date: string | null}} [deal]
 */
export async function playFrom(line, ply, signal, deal) {
  if (deal?.date && !ply) return go(`/play/${deal.challenge}`);
  return go(`/game/${(await practise({ ...line, ply }, signal)).id}`);
}

/**
 * @param {Api.Replay} replay
 * @param {object} options
 * @param {(ply: number) => Promise<unknown>} options.play
 * @param {boolean} options.isOver Whether the last position leaves nothing to try.
 * @param {(step: number) => void} [options.onStep]
 */
export function playableViewer(replay, { play, isOver, onStep }) {
  let shown = 0;
  const playButton = button(t("review.playFromHere"), () => play(shown), {
    kind: "small primary from-here",
  });
  /** @param {number} step */
  function follow(step) {
    shown = step;
    enable(playButton, step < replay.moves.length || !isOver);
    onStep?.(step);
  }
  return { ...replayViewer(replay, follow, playButton), playButton };
}
