/** A finished line of play on a table, to be stepped through. */

import { fill, h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moveLabel } from "../table/cards.js";
import { marksOf, Table } from "../table/table.js";
import { enable, iconButton } from "../ui/controls.js";

const AUTOPLAY_MS = 800;

/**
 * At each step the table shows the position before a move, with that move marked.
 * @param {Api.Replay} replay
 * @param {(step: number) => void} [onStep]
 * @param {HTMLElement} [action] Goes beside the controls.
 */
export function replayViewer({ moves, positions, scores }, onStep, action) {
  const last = moves.length;
  const table = new Table();
  const caption = h("p", { class: "caption cluster", "aria-live": "polite" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("replay.slider"),
  });
  /** @type {Api.ReviewedMove[]} */
  let verdicts = [];
  let step = 0;
  let timer = 0;

  const first = iconButton(t("replay.first"), "first", () => seek(0));
  const back = iconButton(t("replay.back"), "previous", () => seek(step - 1));
  const play = iconButton(t("replay.play"), "play", () => autoplay(!timer));
  const forward = iconButton(t("replay.forward"), "next", () => seek(step + 1));
  const end = iconButton(t("replay.last"), "last", () => seek(last));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const controls = h("div", "transport cluster", first, back, play, forward, end, slider, action);
  const element = h(
    "div",
    { class: "viewer stack", tabindex: -1, onkeydown },
    h("div", "felt", table.element),
    caption,
    controls,
  );

  /** @param {number} to */
  function draw(to) {
    step = Math.max(0, Math.min(last, to));
    const better = verdicts[step]?.better;
    table.show(positions[step], {
      ...marksOf("played", moves[step]),
      ...marksOf("better", better),
    });
    const where = step < last ? t("replay.move", { move: step + 1, moves: last }) : t("replay.end");
    fill(
      caption,
      h("span", {}, where, " ", step < last && moveLabel(moves[step])),
      verdicts[step]?.lost_ground &&
        h("span", "slip", better ? [t("review.better"), " ", moveLabel(better)] : t("review.slip")),
      h("span", "muted", `${t("score")} ${scores[step]}`),
    );
    slider.valueAsNumber = step;
    slider.ariaValueText = where;
    for (const control of [first, back]) enable(control, step > 0);
    for (const control of [forward, end]) enable(control, step < last);
    onStep?.(step);
  }

  /** @param {number} to */
  function seek(to) {
    autoplay(false);
    draw(to);
  }

  /** @param {number} to */
  function reveal(to) {
    seek(to);
    element.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} on */
  function autoplay(on) {
    clearInterval(timer);
    const tick = () => (step < last && element.isConnected ? draw(step + 1) : autoplay(false));
    timer = on ? setInterval(tick, AUTOPLAY_MS) : 0;
    if (on) draw(step === last ? 0 : step + 1);
    play.title = play.ariaLabel = t(on ? "replay.pause" : "replay.play");
    fill(play, icon(on ? "pause" : "play"));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    seek(to);
  }

  /**
   * Opens at the first slip, unless the visitor has begun to step.
   * @param {Api.ReviewedMove[]} reviewed
   */
  function annotate(reviewed) {
    verdicts = reviewed;
    draw(step || (reviewed.find((move) => move.lost_ground)?.ply ?? 0));
  }

  draw(0);
  return { element, seek, reveal, annotate };
}
