/** What the forms that make an event and add time to it have in common. */

import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { lookUp, t } from "../core/i18n.js";
import { FieldErrors } from "../ui/forms.js";
import { MINUTES_IN } from "./words.js";

/** A number and its unit. `minutesIn` reads them. @param {string} label @param {number} minutes */
export function lengthField(label, minutes) {
  const units = Object.entries(MINUTES_IN);
  const size = Math.max(...Object.values(MINUTES_IN).filter((each) => minutes % each === 0));
  const number = { type: "number", name: "minutes", id: "length", min: 1, required: true };
  const options = units
    .reverse()
    .map(([unit, value]) =>
      h("option", { value, selected: value === size }, lookUp(`unit.${unit}`)),
    );
  return h(
    "div",
    "field length",
    h("span", {}, h("label", { for: number.id }, label)),
    h("input", { ...number, value: minutes / size }),
    h("select", { name: "unit", "aria-label": t("setup.unit") }, options),
  );
}

/** @param {Record<string, string>} typed */
export const minutesIn = ({ minutes, unit }) => Number(minutes) * Number(unit);

/**
 * The server names the fields that it refuses, and the dictionary says why in the visitor's words.
 * @param {unknown} error
 * @returns {never}
 */
export function atFields(error) {
  const refused = Object.keys(error instanceof ApiError ? error.fields : {});
  const known = refused.flatMap((name) => {
    const message = lookUp(`fault.${name}`);
    return message ? [[name, message]] : [];
  });
  throw known.length ? new FieldErrors(Object.fromEntries(known)) : error;
}
