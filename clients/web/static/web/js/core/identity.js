/**
 * Who is playing in this browser, and their bearer token.
 *
 * On a shared computer that is never saved. Each tab holds it in memory and tells the others, and a
 * new page gets it from the cookie of `remembering.js`, which goes when the browser closes.
 */

import { scoped } from "./base.js";
import { load, onSavedByAnotherTab, save } from "./storage.js";

/** @typedef {Api.Player & {token: string}} Identity */

/** @type {((inAnotherTab: boolean) => void)[]} */
const listeners = [];
/** @type {Identity | null} */
let inMemory = null;
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** @returns {Identity | null} Null until the visitor first plays or signs in. */
export const me = () => load("player") ?? inMemory;

/** @param {Api.MatchSide} side */
export const isMySide = ({ player }) => player !== null && player.id === me()?.id;

/** @param {Api.MatchSide[]} sides Of a match that I am in. */
export const mineFirst = (sides) => (isMySide(sides[0]) ? sides : [...sides].reverse());

/**
 * With neither a password nor a card to come back by.
 * @param {Api.Player | null} player
 */
export const isGuest = (player) => Boolean(player?.guest && !player.roster);

/** It outlasts a sign-in, so that it holds for the next person too. */
export const isSharedComputer = () => Boolean(load("shared"));

/** Whether the server has rejected this browser's token, and the visitor has yet to respond. */
export const wasSignedOut = () => Boolean(load("signedOut"));

/** @param {Identity | null} identity Null to go on without an account, by the visitor's choice. */
export function become(identity, isShared = isSharedComputer()) {
  save("shared", isShared || null);
  hold(identity);
  save("signedOut", null);
  for (const listener of listeners) listener(false);
}

export function forgetRevokedToken() {
  save("signedOut", true); // first, or another tab could take them for a new visitor
  hold(null);
  for (const listener of listeners) listener(false);
}

/** @param {Identity | null} identity */
function hold(identity) {
  inMemory = isSharedComputer() ? identity : null;
  otherTabs?.postMessage(inMemory);
  // The front page as the last player saw it. Their own, or a visitor's, is still good offline.
  const mayStay = [null, identity?.id].includes(load("today")?.player) && !isSharedComputer();
  if (!mayStay) save("today", null);
  save("player", inMemory ? null : identity);
}

/** @param {(inAnotherTab: boolean) => void} listener */
export function onIdentityChange(listener) {
  listeners.push(listener);
  onSavedByAnotherTab("player", () => listener(true));
  onSavedByAnotherTab("signedOut", () => listener(true));
  otherTabs ??= new BroadcastChannel(scoped("player"));
  otherTabs.onmessage = ({ data }) => {
    const hasChanged = data?.token !== inMemory?.token;
    inMemory = data;
    if (hasChanged) for (const each of listeners) each(true);
  };
}
