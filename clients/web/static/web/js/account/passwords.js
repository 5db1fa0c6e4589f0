/** Fields for a password. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { toggle } from "../ui/controls.js";
import { field } from "../ui/forms.js";

/** @param {string} name @param {string} label */
export const knownPassword = (name, label) =>
  field(label, { name, type: "password", autocomplete: "current-password" });

/**
 * It can be revealed, since no email can recover one that was mistyped.
 * @param {string} label
 */
export function newPassword(label, required = true) {
  const attributes = { type: "password", autocomplete: "new-password", autocapitalize: "none" };
  const box = field(
    label,
    { ...attributes, name: "password", required, spellcheck: "false" },
    t("account.passwordHelp"),
  );
  const reveal = toggle("reveal", t("account.reveal"), false, (shown) =>
    box.querySelector("input")?.setAttribute("type", shown ? "text" : "password"),
  );
  return h("div", {}, box, reveal);
}
