/** Who is playing in this browser, and their bearer token. */

import { load, onSavedByAnotherTab, save } from "./storage.js";

/** @typedef {import("./shapes.js").Player & {token: string}} Identity */

/** @type {((inAnotherTab: boolean) => void)[]} */
const listeners = [];

/** @returns {Identity | null} Null until the visitor first plays or signs in. */
export const me = () => load("player");

/** @param {Identity | null} identity */
export function become(identity) {
  save("player", identity);
  for (const listener of listeners) listener(false);
}

/** @param {(inAnotherTab: boolean) => void} listener */
export function onIdentityChange(listener) {
  listeners.push(listener);
  onSavedByAnotherTab("player", () => listener(true));
}
