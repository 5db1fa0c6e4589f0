/** Brief messages: a toast for everyone, an announcement for screen readers. */

import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { errorText } from "./words.js";

const SHOWN_MS = 5000;

/** @param {string} text */
export function toast(text) {
  document.getElementById("toast")?.replaceChildren(briefLine(text));
}

/** @param {string} text */
export function announce(text) {
  document.getElementById("announcer")?.append(briefLine(text));
}

/**
 * Tell the visitor why something failed, unless they have left its page.
 * @param {unknown} error
 */
export function showError(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  toast(errorText(error));
  if (!(error instanceof ApiError)) reportError(error);
}

/** @param {string} text */
function briefLine(text) {
  const line = h("p", {}, text);
  setTimeout(() => line.remove(), SHOWN_MS);
  return line;
}
