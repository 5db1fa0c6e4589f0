/** Fields for a password, and asking for it again. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf } from "../core/http.js";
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

/** @param {string} password Mine. */
export async function signInAgain(password) {
  const { name } = await api.account(); // it may have changed since the page was drawn
  return api.signIn({ name, password }).catch((error) => {
    throw codeOf(error) === "wrong_credentials" ? new ApiError({ code: "wrong_password" }) : error;
  });
}
