/** The server's clock, which decides when a day turns and when time is up. */

import { h } from "./dom.js";

const TICK_MS = 100;

let skew = 0;

export const serverNow = () => Date.now() + skew;

/** @param {string} moment Negative once it has passed. */
export const msUntil = (moment) => Date.parse(moment) - serverNow();

/**
 * Correct the clock if a reply that has just come proves it wrong. The server read its own at
 * some point between the request and the reply, so a slow reply proves little.
 * @param {string} time
 * @param {number} sentAt The device's time of the request.
 * @param {number} [tolerance] How far off `time` itself may be.
 */
export function adjustClock(time, sentAt, tolerance = 0) {
  const least = Date.parse(time) - Date.now();
  const most = Date.parse(time) - sentAt;
  if (skew < least - tolerance || skew > most + tolerance) skew = least;
}

/**
 * Call at once, and then often enough for a countdown. Timers stop while a device sleeps, so one
 * long timeout would be late.
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function everyTick(tick, signal) {
  if (signal.aborted) return;
  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/**
 * The time left until a moment. It runs by itself on any page.
 * @param {string} moment
 * @param {(ms: number) => string} format
 * @param {Record<string, string>} [attributes]
 */
export function clock(moment, format, attributes) {
  /** @param {{currentTarget: Element}} event */
  function ontick({ currentTarget: time }) {
    const text = format(msUntil(moment));
    if (time.textContent !== text) time.textContent = text;
  }
  return h("time", { ...attributes, datetime: moment, ontick }, format(msUntil(moment)));
}

/** @param {number} ms As "4:05", or "1:04:05". */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = parts[0] ? parts : parts.slice(1);
  return shown.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}
