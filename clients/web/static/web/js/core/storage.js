/** JSON in localStorage. Where the browser refuses it, values last as long as the page. */

import { scoped } from "./base.js";

const PREFIX = scoped("");
/** @type {Map<string, unknown>} */
const unsaved = new Map();
/** A board in another site's frame must not know who is looking at it. */
const IS_EMBEDDED = Boolean(globalThis.document?.body?.classList.contains("embedded"));

/** @param {string} name @returns {any} */
export function load(name) {
  if (IS_EMBEDDED) return null;
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value Null forgets it. @returns Whether it is stored. */
export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}

/** @param {string} start @returns {string[]} The rest of each saved name that starts so. */
export function namesAfter(start) {
  const keys = [...unsaved.keys()].map((name) => PREFIX + name);
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // The browser refuses storage, so `unsaved` has everything.
  }
  const prefix = PREFIX + start;
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** @param {string} name @param {() => void} listener */
export function onSavedByAnotherTab(name, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + name && listener());
}
