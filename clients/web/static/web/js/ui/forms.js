import { cancelRepeatClick, h } from "../core/dom.js";
import { codeOf, connection } from "../core/http.js";
import { t } from "../core/i18n.js";
import { errorText } from "./words.js";

/** Players, groups and tokens all have names of this kind. */
export const NAME_FIELD = { name: "name", maxlength: 32, autocomplete: "off", spellcheck: "false" };

/** Thrown by a form's action, to have each message shown at the field of that name. */
export class FieldErrors extends Error {
  /** @param {Record<string, string>} messages */
  constructor(messages) {
    super(Object.values(messages).join(" "));
    this.messages = messages;
  }
}

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes Of the input, which is required unless they say not.
 * @param {string} [help]
 */
export function field(label, attributes, help) {
  const input = h("input", { type: "text", required: true, ...attributes });
  return h("label", "field", h("span", {}, label), input, help && h("small", {}, help));
}

/**
 * A form that shows why it was refused and keeps what was typed.
 * @param {Leaf[]} fields
 * @param {string} action The button's label.
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {"primary" | "danger"} [kind] Of the button.
 */
export function form(fields, action, submit, kind = "primary") {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const send = h("button", { class: `button ${kind}`, onclick: cancelRepeatClick }, action);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (send.ariaBusy === "true") return;
    send.ariaBusy = "true";
    refusal.textContent = "";
    markFields(element, {});
    try {
      await submit(
        Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`])),
      );
    } catch (error) {
      if (error instanceof FieldErrors) markFields(element, error.messages);
      else refusal.textContent = errorText(error);
      if (codeOf(error) === "offline") sayWhenBack(refusal);
    }
    send.ariaBusy = null;
  }

  const element = h("form", { class: "stack form", onsubmit }, fields, refusal, send);
  return element;
}

/** @param {HTMLElement} refusal One that blames the connection. */
function sayWhenBack({ firstChild: text }) {
  const say = () => text?.replaceWith(t("backOnline"));
  addEventListener("online", say, { once: true });
  connection.addEventListener("alive", say, { once: true });
}

/** @param {HTMLFormElement} parent @param {Record<string, string>} messages By field name. */
function markFields(parent, messages) {
  for (const old of parent.querySelectorAll(".field .refusal")) old.remove();
  const controls = [...parent.querySelectorAll("input"), ...parent.querySelectorAll("select")];
  for (const control of controls) {
    const message = messages[control.name];
    const id = `${control.name}-refusal`;
    control.ariaInvalid = message ? "true" : null;
    control.removeAttribute("aria-describedby");
    if (!message) continue;
    control.setAttribute("aria-describedby", id);
    control.closest(".field")?.append(h("small", { id, class: "refusal", role: "alert" }, message));
  }
  controls.find((control) => control.ariaInvalid)?.focus();
}

/**
 * Text to be copied.
 * @param {string} label
 * @param {string} value
 */
export function copyField(label, value) {
  const box = field(label, { value, readonly: true, required: false });
  box.addEventListener("focusin", () => box.querySelector("input")?.select());
  return box;
}
