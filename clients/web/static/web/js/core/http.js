/** One request to the API, and what it tells us of the connection and the server's clock. */

import { become, me } from "./identity.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  /** @param {{code: string, status?: number, detail?: string, retry_after?: number}} problem */
  constructor({ code, status = 0, detail = code, retry_after = 0 }) {
    super(detail);
    this.code = code;
    this.status = status;
    this.retryAfter = retry_after;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : null);

/** Fires `lost` when a request gets no answer, and `alive` when one does. */
export const connection = new EventTarget();

let clockSkew = 0;

/** The time by the server's clock, which decides when the day turns. */
export const serverNow = () => Date.now() + clockSkew;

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
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const response = await send(method, path, body, AbortSignal.timeout(TIMEOUT_MS));
  return response.status === 204 ? null : response.json().catch(connectionLost);
}

/** @param {string} path */
export async function requestFile(path) {
  return (await send("GET", path)).blob().catch(connectionLost);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const token = me()?.token;
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(apiUrl(path), options).catch(connectionLost);

  connection.dispatchEvent(new Event("alive"));
  setClock(response.headers);
  if (response.ok) return response;

  const problem = await response.json().catch(() => ({})); // a proxy's error page is not JSON
  if (problem.code === "invalid_token" && me()?.token === token) become(null);
  throw new ApiError({ code: "unavailable", ...problem, status: response.status });
}

/** @param {Headers} headers */
function setClock(headers) {
  if (headers.has("Age")) return; // from a cache, so its date may be old
  const sentAt = Date.parse(headers.get("Date") ?? "");
  // The date is cut to the second, so a small difference would only make a countdown stutter.
  if (Math.abs(sentAt - serverNow()) > 5000) clockSkew = sentAt - Date.now();
}

/** @returns {never} */
function connectionLost() {
  connection.dispatchEvent(new Event("lost"));
  throw new ApiError({ code: "offline" });
}
