/** Who is playing in this browser, and their bearer token. */

import { load, onSavedByAnotherTab, save } from "./storage.js";

/** @typedef {import("./shapes.js").Player & {token: string}} Identity */

/** @type {((inAnotherTab: boolean) => void)[]} */
const listeners = [];

/** @returns {Identity | null} Null until the visitor first plays or signs in. */
export const me = () => load("player");

/** Whether the server has rejected this browser's token, and the visitor has yet to respond. */
export const wasSignedOut = () => Boolean(load("signedOut"));

/** @param {Identity | null} identity Null to go on without an account, by the visitor's choice. */
export function become(identity) {
  save("player", identity);
  save("signedOut", null);
  for (const listener of listeners) listener(false);
}

export function forgetRevokedToken() {
  save("signedOut", true); // first, or another tab could take them for a new visitor
  save("player", null);
  for (const listener of listeners) listener(false);
}

/** @param {(inAnotherTab: boolean) => void} listener */
export function onIdentityChange(listener) {
  listeners.push(listener);
  onSavedByAnotherTab("player", () => listener(true));
  onSavedByAnotherTab("signedOut", () => listener(true));
}
