/** Retrying and polling. Each stops when its signal aborts, as a page's does when it is left. */

import { ApiError } from "./http.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;

/**
 * Ends early when the browser comes back online.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, ms);
    globalThis.addEventListener?.("online", resolve, { signal: over.signal });
  });
  over.abort();
  signal.throwIfAborted();
}

/**
 * Ask until there is an answer, through any transient fault.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {AbortSignal} signal
 */
export const retry = (ask, signal) => poll(ask, signal, () => true);

/**
 * Ask until the answer is final, more slowly each time, through any transient fault.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {AbortSignal} signal
 * @param {(answer: Answer) => boolean} isFinal
 */
export async function poll(ask, signal, isFinal) {
  for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 1.5, LONGEST_DELAY_MS)) {
    try {
      const answer = await ask();
      signal.throwIfAborted();
      if (isFinal(answer)) return answer;
    } catch (error) {
      if (!(error instanceof ApiError && error.isTransient)) throw error;
      delay = Math.max(delay, error.retryAfter * 1000);
    }
    await pause(delay, signal);
  }
}

/**
 * Refresh something for as long as its page is shown. A refused round leaves it as it was.
 * @param {() => Promise<void>} refresh
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function keepFresh(refresh, ms, signal) {
  while (!signal.aborted) {
    try {
      await pause(ms, signal);
      if (!document.hidden) await refresh();
    } catch (error) {
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
    }
  }
}
