/**
 * A page is a function from the server's state to a view. While it runs, it tells its visit what
 * would outdate that view, and the visit then runs it again.
 */

import { everyTick, serverNow } from "./clock.js";
import { keepWhole } from "./dom.js";
import { onChange } from "./live.js";

const GAP_MS = 1000;
const MINUTE_MS = 60_000;
/** The server may reach a moment this much later than our clock does. */
const LAG_MS = 3000;

export class Visit {
  /** @type {Record<string, string>} From the path. */
  params = {};
  /** @type {Record<string, string | undefined>} */
  query = Object.fromEntries(new URLSearchParams(location.search));
  /** Whether the page has used anything below. One that has not is only ever drawn afresh. */
  isLive = false;
  /** @type {Map<string, any>} */
  #kept = new Map();
  /** By the server's clock. */
  #dueAt = Infinity;
  /** These two are by the device's, since a page's first reply may set the server's back by hours. */
  #waitsUntil = Infinity;
  #ranAt = 0;
  #running = 0;
  #draw;

  /**
   * @param {() => Promise<void>} draw Runs the page and shows its view.
   * @param {AbortSignal} signal Aborts when the page is left.
   */
  constructor(draw, signal) {
    this.#draw = draw;
    this.signal = signal;
    const catchUp = () => this.isLive && this.redrawIn(0);
    addEventListener("online", catchUp, { signal });
    document.addEventListener("visibilitychange", catchUp, { signal });
    everyTick(() => {
      for (const time of document.querySelectorAll("time")) time.dispatchEvent(new Event("tick"));
      const isDue = serverNow() >= this.#dueAt || Date.now() >= this.#waitsUntil;
      if (isDue && !this.#running && !document.hidden) this.run();
    }, signal);
  }

  async run() {
    [this.#dueAt, this.#waitsUntil, this.#ranAt] = [Infinity, Infinity, Date.now()];
    this.#running += 1;
    await this.#draw().finally(() => (this.#running -= 1));
  }

  /**
   * Redraw whenever a topic changes, until the page is left.
   * @param {string} topic
   * @param {number} [pollMs] How often to redraw while there is no socket.
   */
  follow = (topic, pollMs) =>
    this.keep(`topic ${topic}`, () => onChange(topic, () => this.redrawIn(0), this.signal, pollMs));

  /**
   * Redraw when the first of these moments comes. Those long past are ignored.
   * @param {(string | number | null | undefined)[]} moments
   */
  redrawAt = (...moments) => {
    this.isLive = true;
    const ranAt = serverNow() - (Date.now() - this.#ranAt);
    for (const moment of moments.map((each) => new Date(each ?? NaN).getTime())) {
      if (moment > ranAt) this.#dueAt = Math.min(this.#dueAt, moment);
      else if (moment > ranAt - LAG_MS) this.redrawIn(0);
    }
  };

  /**
   * Redraw after a while, for what no topic announces. Redraws stay a second apart.
   * @param {number} ms
   */
  redrawIn = (ms) => {
    this.isLive = true;
    this.#waitsUntil = Math.min(this.#waitsUntil, Math.max(Date.now() + ms, this.#ranAt + GAP_MS));
  };

  /** For what changes seldom and unannounced, such as the day. */
  redrawEachMinute = () => this.redrawIn(MINUTE_MS);

  /**
   * Make something once for the whole visit: a reply that cannot change, or an element with a
   * state of its own, which redraws then leave alone.
   * @type {<Value>(key: string, make: () => Value) => Value}
   */
  keep = (key, make) => {
    this.isLive = true;
    if (!this.#kept.has(key)) {
      const value = make();
      this.#kept.set(key, value);
      if (value instanceof Element) keepWhole(value);
      if (value instanceof Promise) value.catch(() => this.#kept.delete(key));
    }
    return this.#kept.get(key);
  };
}
