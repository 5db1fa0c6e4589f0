/** On a slow phone, the frame that answers a tap has time only for the cards. */

/** @type {Set<() => void>} */
const due = new Set();

/**
 * Do something once the next frame is painted, and once only, however often it is asked for.
 * At a keyboard it is done now, since the next key must find the focus in its place.
 * @param {() => void} work
 */
export function afterFrame(work) {
  if (document.activeElement?.matches(":focus-visible")) return work();
  due.add(work);
  requestAnimationFrame(() => setTimeout(() => due.delete(work) && work()));
}
