/** Writes that take effect once, although a lost reply leaves the visitor to send them again. */

import { ApiError, isRefusal, request } from "./http.js";
import { me } from "./identity.js";
import { load, namesAfter, save } from "./storage.js";

const PREFIX = "idempotency.";

/**
 * A POST that creates something. The same request carries the same `Idempotency-Key` until the
 * server has answered it, even after a reload.
 * @param {string} path
 * @param {object} body
 * @param {string} [ownKey] From `takeKey`.
 */
export async function create(path, body, ownKey) {
  if (ownKey) return request("POST", path, body, { "Idempotency-Key": ownKey });
  const name = nameOf(path, body);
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

/**
 * Take over an unanswered request, so that the next one like it creates something of its own.
 * @param {string} path
 * @param {object} body
 * @returns {string}
 */
export function takeKey(path, body) {
  const key = load(nameOf(path, body)) ?? randomKey();
  save(nameOf(path, body), null);
  return key;
}

/** @param {string} path @param {object} body */
const nameOf = (path, body) => PREFIX + JSON.stringify([me()?.id, path, body]);

/** An unanswered request is saved with what was typed, which must not outlast its player. */
export function forgetOthersRequests() {
  for (const name of namesAfter(PREFIX))
    if (JSON.parse(name)[0] !== me()?.id) save(PREFIX + name, null);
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
