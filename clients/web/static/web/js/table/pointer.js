/** Taps and drags on a table. */

/** @import {Point, Spot} from "./layouts/shapes.js" */
/** @import {Table} from "./table.js" */
import { isRepeatClick, setStyle } from "../core/dom.js";
import { distance, nearest } from "./geometry.js";
import { STOCK, WASTE } from "./layouts/keys.js";

const DRAG_FROM_PX = 6;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 10;
// In card widths: a drag this short was a hurried tap, and a drop this close hits its target.
const TAP_SLIP = 0.35;
const REACH = 0.9;

/**
 * @typedef {object} Gestures
 * @property {(key: string, byKeyboard: boolean) => void} tap
 * @property {(key: string | null) => void} lift Null when the card is put down.
 * @property {(key: string, to: string) => void} drop
 */

/** @param {Table} table @param {Gestures} gestures */
export function followPointer(table, gestures) {
  /** The press was a drag, so the click that may follow it means nothing. */
  let isHandled = false;
  /** No click will follow the press. */
  let isClickless = false;
  /** @type {{event: MouseEvent, key: string} | undefined} */
  let last;

  /** @param {string} key @param {MouseEvent} event @param {boolean} byKeyboard */
  function tap(key, event, byKeyboard) {
    // Where one tap plays a card, a double tap must not also play the card that it uncovers.
    const fellThrough = last && last.key !== key && isDoubleTap(last.event, event);
    // Nor may a double click bury a card of the stock unseen, for good.
    const dealsTwice = last?.key === STOCK && key === STOCK && event.detail === 2;
    if ((fellThrough || dealsTwice) && !byKeyboard && table.arrangement?.waste) return;
    last = { event, key };
    gestures.tap(key, byKeyboard);
  }

  table.element.addEventListener("click", (event) => {
    const spot = table.spotOf(event);
    const byKeyboard = event.detail === 0;
    if (spot && (byKeyboard || !isHandled)) tap(spot.key, event, byKeyboard);
  });

  // Or the browser would mimic a mouse, pressing, hovering and focusing, before it draws the move.
  // The stock does wait for its click, since clicks are counted.
  table.element.addEventListener("touchstart", (event) => {
    const spot = table.spotOf(event);
    if (spot && !spot.covered && spot.key !== STOCK && event.cancelable) event.preventDefault();
    isClickless = event.defaultPrevented;
  });

  table.element.addEventListener("pointerdown", (down) => {
    isHandled = isClickless = false;
    const spot = table.spotOf(down);
    const card = table.card(spot?.key);
    if (!spot || !card || spot.covered || !down.isPrimary || down.button !== 0) return;
    let wasDragged = false;
    const over = new AbortController();
    /** @param {PointerEvent} event */
    const heldAt = (event) => ({
      x: spot.x + event.clientX - down.clientX,
      y: spot.y + event.clientY - down.clientY,
    });

    /** @param {PointerEvent} event */
    const move = (event) => {
      const point = heldAt(event);
      if (!event.isPrimary || (!wasDragged && distance(point, spot) < DRAG_FROM_PX)) return;
      setStyle(card, { "--held-x": `${point.x}px`, "--held-y": `${point.y}px` });
      card.toggleAttribute("data-held", true);
      if (!wasDragged) gestures.lift(spot.key);
      wasDragged = true;
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      if (!event.isPrimary) return;
      over.abort();
      const isLifted = event.type === "pointerup";
      isHandled = wasDragged && !isClickless;
      if (isLifted && isClickless && !wasDragged) tap(spot.key, event, false);
      if (!wasDragged) return;
      if (isLifted) putDown(table, spot, heldAt(event), gestures);
      gestures.lift(null);
      card.toggleAttribute("data-held", false);
    };

    addEventListener("pointermove", move, { signal: over.signal });
    addEventListener("pointerup", release, { signal: over.signal });
    addEventListener("pointercancel", release, { signal: over.signal });
  });
}

/**
 * A touch screen may not count clicks in `detail`.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  const isSoon = isRepeatClick(second) || second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  return isSoon && distance(first, second) < DOUBLE_TAP_PX;
}

/**
 * @param {Table} table
 * @param {Spot} home
 * @param {Point} point
 * @param {Gestures} gestures
 */
function putDown(table, home, point, gestures) {
  if (!table.arrangement) return;
  const { card, waste } = table.arrangement;
  if (home.key === STOCK || distance(point, home) < card.width * TAP_SLIP) {
    gestures.tap(home.key, false);
  } else if (waste) {
    // There is only one place to go, so a flick in its direction is enough.
    if (distance(point, waste) < distance(home, waste)) gestures.drop(home.key, WASTE);
  } else {
    const inReach = table.spots.filter((spot) => distance(spot, point) < card.width * REACH);
    const lit = inReach.filter(({ key }) => table.card(key)?.classList.contains("target"));
    const target = nearest(lit.length ? lit : inReach, point);
    if (target && target.key !== home.key) gestures.drop(home.key, target.key);
  }
}
