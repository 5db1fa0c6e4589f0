/** Codes that people type, or that come after the # of a link, which reaches no log. */

import { field } from "./forms.js";

/** @param {string} typed A code, or a whole link. */
export const codeIn = (typed) =>
  typed
    .slice(typed.lastIndexOf("#") + 1)
    .replace(/%20|[\s_-]/g, "")
    .toUpperCase();

/** The browser escapes a code that was typed on a Russian keyboard. */
export function codeInAddress() {
  if (location.hash.startsWith("#/")) return ""; // a page to return to
  return codeIn(new URLSearchParams(`code=${location.hash}`).get("code") ?? "");
}

/** @param {string} label @param {string} help @param {string} [value] @param {string} [name] */
export function codeField(label, help, value, name = "code") {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  return field(label, { name, class: "code-field", value, ...typing }, help);
}
