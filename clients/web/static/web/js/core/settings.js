/** The visitor's preferences. They belong to the browser, not to the account. */

import { load, save } from "./storage.js";

const DEFAULTS = {
  language: "auto",
  theme: "auto",
  fourColours: false,
  markMovable: true,
  sound: false,
  vibration: false,
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...load("settings") };

/** @type {((changed: Partial<Settings>) => void)[]} */
const listeners = [];

/** @param {Partial<Settings>} changed */
export function changeSettings(changed) {
  Object.assign(settings, changed);
  save("settings", { ...load("settings"), ...changed }); // another tab may have changed the rest
  for (const listener of listeners) listener(changed);
}

/** @param {(changed: Partial<Settings>) => void} listener */
export function onSettingsChange(listener) {
  listeners.push(listener);
}
