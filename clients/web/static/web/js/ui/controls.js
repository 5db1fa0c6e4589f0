/** Buttons, links and pickers. */

import { cancelRepeatClick, h, icon, isRepeatClick } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { rowWords } from "./components.js";
import { showError } from "./notices.js";
import { rulesetName } from "./words.js";

/** @typedef {[value: string, label: string][]} Options */
/** @typedef {{kind?: string, symbol?: string}} Look */

/**
 * While its action is under way, it ignores further presses. A failure becomes a toast.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Look & {repeats?: boolean, id?: string}} [look] One that repeats, like Undo, acts on
 *   every quick click. One with an id keeps the focus when it is drawn again.
 */
export function button(label, action, { kind = "", symbol, repeats = false, id } = {}) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    if (isRepeatClick(event) && !repeats) return;
    if (element.ariaBusy === "true" || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    try {
      const outcome = action();
      if (outcome instanceof Promise) await outcome;
    } catch (error) {
      showError(error);
    }
    element.ariaBusy = null;
  }
  const attributes = { type: "button", id, class: `button ${kind}`, onclick };
  return h("button", attributes, symbol && icon(symbol), h("span", {}, label));
}

/** @param {string} label @param {string} symbol @param {() => unknown} onclick */
export function iconButton(label, symbol, onclick) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(symbol));
}

/** @param {string} label @param {string} href @param {Look} [look] */
export function linkButton(label, href, { kind = "", symbol } = {}) {
  return h("a", { href, class: `button ${kind}` }, symbol && icon(symbol), h("span", {}, label));
}

/** @param {string} text Why there is nothing to show. @param {string} label @param {string} href */
export const emptyOffer = (text, label, href) =>
  h("div", "empty", h("p", "muted", text), linkButton(label, href, { kind: "primary" }));

/** @param {string} label @param {string} symbol @param {string} href */
export function iconLink(label, symbol, href) {
  return h("a", { href, class: "icon-button", "aria-label": label, title: label }, icon(symbol));
}

/**
 * Unlike `disabled`, this lets a control keep the focus.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  control.ariaDisabled = `${!enabled}`;
}

/**
 * @typedef {object} Picker
 * @property {string} id
 * @property {string} label
 * @property {Options} options
 * @property {string} chosen
 * @property {(value: string) => unknown} onPick
 */

/** @type {<Value extends string>(values: readonly Value[], name: (value: Value) => string) => Options} */
export const optionsOf = (values, name) => values.map((value) => [value, name(value)]);

/**
 * A few choices side by side.
 * @param {Picker} picker
 */
export function segments({ id, label, options, chosen, onPick }) {
  const choices = options.map(([value, text]) => {
    const radio = { type: "radio", name: id, id: `${id}-${value}`, checked: value === chosen };
    const input = h("input", { ...radio, onchange: () => onPick(value) });
    return h("label", {}, input, h("span", {}, text));
  });
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, choices);
}

/**
 * Radio buttons for a form, each with a line that explains it.
 * @param {string} name
 * @param {string} label
 * @param {[value: string, title: string, detail: string][]} options
 * @param {string} chosen
 */
export function choiceList(name, label, options, chosen) {
  const choices = options.map(([value, title, detail]) => {
    const input = h("input", { type: "radio", name, value, checked: value === chosen });
    return h("label", "beside", input, rowWords(title, detail));
  });
  return h("div", { class: "choices", role: "radiogroup", "aria-label": label }, choices);
}

/** @param {Picker} picker */
export function dropdown({ id, label, options, chosen, onPick }) {
  const choices = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => onPick(target.value);
  return h("select", { id, "aria-label": label, onchange }, choices);
}

/** @param {Picker} picker */
export const dropdownField = (picker) =>
  h("label", "field", h("span", {}, picker.label), dropdown(picker));

/** @param {Picker} picker @param {Element} [below] */
export const segmentsField = (picker, below) =>
  h("div", "field", h("span", {}, picker.label), segments(picker), below);

/**
 * @param {string[]} rulesets An empty one stands for all games.
 * @param {string} chosen
 * @param {(ruleset: string) => unknown} onPick
 */
export function rulesetPicker(rulesets, chosen, onPick) {
  const options = optionsOf(rulesets, (id) => (id ? rulesetName(id) : t("standings.overall")));
  return dropdown({ id: "ruleset", label: t("ruleset"), options, chosen, onPick });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onToggle
 */
export function toggle(id, label, checked, onToggle) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => onToggle(target.checked);
  const input = h("input", { id, type: "checkbox", role: "switch", checked, onchange });
  return h("label", { class: "toggle", onclick: cancelRepeatClick }, input, h("span", {}, label));
}

/**
 * A title between links to the day, week or month on either side.
 * @param {string} title
 * @param {[label: string, href: string | null | false]} earlier
 * @param {[label: string, href: string | null | false]} later
 */
export function stepper(title, earlier, later) {
  /** @param {typeof earlier} step @param {string} symbol */
  function arrow([label, href], symbol) {
    if (!href) return h("span", "icon-button unavailable", icon(symbol));
    const link = iconLink(label, symbol, href);
    link.id = `step-${symbol}`;
    link.dataset.inPlace = "";
    return link;
  }
  const [back, on] = [arrow(earlier, "previous"), arrow(later, "next")];
  return h("div", "spread stepper", back, h("h2", {}, title), on);
}
