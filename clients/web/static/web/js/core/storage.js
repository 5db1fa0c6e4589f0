/** JSON in localStorage. Where the browser refuses it, values last as long as the page. */

const PREFIX = "patience.";
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function load(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value Null forgets it. */
export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** @param {string} name @param {() => void} listener */
export function onSavedByAnotherTab(name, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + name && listener());
}
