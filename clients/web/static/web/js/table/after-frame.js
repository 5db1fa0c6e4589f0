/** On a slow phone, the frame that answers a tap has time only for the cards. */

/** @type {Set<() => void>} */
const due = new Set();
let isAtKeyboard = false;

// Not `:focus-visible`, which a touch on a card leaves as it was.
for (const type of ["keydown", "pointerdown"])
  addEventListener(type, () => (isAtKeyboard = type === "keydown"), { capture: true });

/**
 * Do something once the next frame is painted, and once only, however often it is asked for.
 * At a keyboard it is done now, since the next key must find the focus in its place.
 * @param {() => void} work
 */
export function afterFrame(work) {
  if (isAtKeyboard) return work();
  due.add(work);
  requestAnimationFrame(() => setTimeout(() => due.delete(work) && work()));
}
