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

/** @param {number} ms The longest wait. @param {Promise<unknown>} work Its failure is ignored. */
export const waitAtMost = (ms, work) =>
  Promise.race([work.catch(() => {}), new Promise((done) => setTimeout(done, ms))]);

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
