import { h, isRepeatClick } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, iconButton } from "./controls.js";

/**
 * A modal dialog, removed once it closes. A click outside closes it, unless it holds a field,
 * whose text would be lost.
 * @param {string} title
 * @param {Child} content
 * @param {string} [kind]
 */
export function openDialog(title, content, kind = "") {
  const close = iconButton(t("close"), "close", () => dialog.close());
  const body = h("div", "stack", h("div", "spread", h("h2", {}, title), close), content);
  const dialog = h("dialog", { class: kind, "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    if (event.target !== dialog) return;
    if (isRepeatClick(event) || dialog.querySelector(".field > input, textarea"))
      event.preventDefault(); // the focus stays where it is
    else dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("form")?.querySelector("input")?.focus();
  return dialog;
}

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} What it is closed with, if anything. */
export const answerTo = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/**
 * @param {{title?: string, text: string, action: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export async function confirmed({ text, action, title = `${action}?`, danger }) {
  const no = button(t("cancel"), () => dialog.close());
  const yes = button(action, () => dialog.close("yes"), { kind: danger ? "danger" : "primary" });
  const dialog = openDialog(title, [h("p", {}, text), h("div", "actions end", no, yes)]);
  no.focus();
  return (await answerTo(dialog)) === "yes";
}

/**
 * A button for an action that cannot be taken back. It asks first.
 * @param {string} label
 * @param {string} warning
 * @param {() => Promise<unknown>} action
 * @param {string} [kind]
 */
export function guardedButton(label, warning, action, kind) {
  const question = { text: warning, action: label, danger: true };
  return button(label, async () => (await confirmed(question)) && action(), { kind });
}
