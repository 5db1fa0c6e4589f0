/** Writes that take effect once, although a lost reply leaves the visitor to send them again. */

import { ApiError, request } from "./http.js";
import { me } from "./identity.js";
import { load, save } from "./storage.js";

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && !error.isTransient;

/**
 * A POST that creates something. The same request carries the same `Idempotency-Key` until the
 * server has answered it, even after a reload.
 * @param {string} path
 * @param {object} body
 */
export async function create(path, body) {
  const name = `idempotency.${JSON.stringify([me()?.id, path, body])}`;
  const key = load(name) ?? randomKey();
  save(name, key);
  try {
    const created = await request("POST", path, body, { "Idempotency-Key": key });
    save(name, null);
    return created;
  } catch (error) {
    if (isRefusal(error)) save(name, null);
    throw error;
  }
}

/** Not `crypto.randomUUID`, which a league on plain HTTP does not have. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Requests whose outcome is unknown. They hold passwords, so they are never stored. */
const unanswered = new Set();

/**
 * For a write that takes no key, and that the server would refuse the second time.
 * @template Reply
 * @param {object} body Tells this write from others.
 * @param {() => Promise<Reply>} send
 * @param {() => Promise<Reply>} verify Succeeds only if the write has taken effect.
 */
export async function sendOrVerify(body, send, verify) {
  const name = JSON.stringify(body);
  const reply = await send().catch((error) => {
    if (error instanceof ApiError && error.isOutcomeUnknown) unanswered.add(name);
    if (!unanswered.has(name)) throw error;
    return verify().catch((failure) => Promise.reject(isRefusal(failure) ? error : failure));
  });
  unanswered.delete(name);
  return reply;
}
