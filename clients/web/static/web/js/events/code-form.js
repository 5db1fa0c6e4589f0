/** The box for an event's or a race's code. */

import { signInAddress } from "../account/address.js";
import * as api from "../core/api.js";
import { nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { codeField, codeIn } from "../ui/codes.js";
import { linkButton } from "../ui/controls.js";
import { FieldErrors, form } from "../ui/forms.js";
import { actionPanel } from "../ui/components.js";

/** @param {string} code */
export const findByCode = (code) =>
  api.previewEvent(code).catch(nullOn("not_found", "invalid_request"));

/** @param {string} [value] */
export function codeForm(value) {
  return form([codeField(t("code.label"), t("code.help"), value)], t("continue"), async (typed) => {
    const code = codeIn(typed.code);
    if (!(await findByCode(code))) throw new FieldErrors({ code: t("code.wrong") });
    await go(`/e#${code}`);
  });
}

/** For whoever may have an account elsewhere. */
export function signInOffer() {
  const link = linkButton(t("signIn"), signInAddress());
  return me()?.guest !== false && actionPanel(t("account.have"), t("join.signInFirst"), link);
}
