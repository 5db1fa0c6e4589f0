/** One request to the API, and what it tells us of the connection and the server's clock. */

import { withBase } from "./base.js";
import { adjustClock } from "./clock.js";
import { forgetRevokedToken, me } from "./identity.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 15_000;
const SLOW_MS = 4000;
const DATE_TOLERANCE_MS = 5000; // the header is cut to the second, and may be a proxy's

export class ApiError extends Error {
  /**
   * @param {{code: string, status?: number, detail?: string, retry_after?: number,
   *   fields?: Record<string, string>, cause?: string}} problem
   */
  constructor({ code, status = 0, detail = code, retry_after = 0, fields = {}, cause }) {
    super(detail, { cause });
    this.code = code;
    this.status = status;
    this.retryAfter = retry_after;
    this.fields = fields;
  }

  /** Whether the same request may well succeed later. */
  get isTransient() {
    return this.isOutcomeUnknown || this.status === 429;
  }

  /** Whether the server may have acted on the request all the same. */
  get isOutcomeUnknown() {
    return this.status === 0 || this.status >= 500;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : null);

/** @param {string[]} codes For `catch`: these give null, and any other error is thrown on. */
export function nullOn(...codes) {
  return (/** @type {unknown} */ error) => {
    if (codes.includes(codeOf(error) ?? "")) return null;
    throw error;
  };
}

/** @param {unknown} error @returns {error is ApiError} Asking again would not help. */
export const isRefusal = (error) => error instanceof ApiError && !error.isTransient;

/** Fires `lost` when a request finds the server slow or out of reach, and `alive` on an answer. */
export const connection = new EventTarget();

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * An address with its query string, less empty values.
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return given.length ? `${path}?${search}` : path;
}

/** @param {string} path */
export const apiUrl = (path) => ROOT + path;

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @param {boolean} [keepalive] It is sent even if the tab is closing.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, headers, keepalive) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const sentAt = Date.now();
  const options = { method, body: JSON.stringify(body), headers, signal, keepalive };
  const response = await send(path, options);
  const reply = response.status === 204 ? null : await response.json().catch(connectionLost);
  if (reply?.now) adjustClock(reply.now, sentAt);
  return reply;
}

/** @param {string} path */
export async function requestFile(path) {
  return (await send(path, {})).blob().catch(connectionLost);
}

/** @param {string} path @param {RequestInit} options */
async function send(path, options) {
  const token = me()?.token;
  const headers = new Headers(options.headers);
  if (options.body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const sentAt = Date.now();
  const slow = setTimeout(report, SLOW_MS, "lost");
  const cache = token ? "no-store" : "default"; // or a player's replies would outlast their sign-in
  const response = await fetch(withBase(apiUrl(path)), { ...options, headers, cache })
    .catch(connectionLost)
    .finally(() => clearTimeout(slow));

  const date = response.headers.get("Date");
  // A reply with an age is from a cache, so its date may be old.
  if (date && !response.headers.has("Age")) adjustClock(date, sentAt, DATE_TOLERANCE_MS);
  // A proxy's error page is not JSON.
  const problem = response.ok ? {} : await response.json().catch(() => ({}));
  report(response.status >= 500 && !problem.code ? "lost" : "alive");
  if (response.ok) return response;
  if (problem.code === "invalid_token" && me()?.token === token) forgetRevokedToken();
  throw new ApiError({ code: "unavailable", ...problem, status: response.status });
}

/** @param {"lost" | "alive"} state */
const report = (state) => connection.dispatchEvent(new Event(state));

/** @returns {never} */
function connectionLost() {
  report("lost");
  throw new ApiError({ code: "offline" });
}
