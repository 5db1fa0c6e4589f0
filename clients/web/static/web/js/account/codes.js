/** Codes that sign a player in: on a second device, or after losing the first or a password. */

import * as api from "../core/api.js";
import { formatDay, formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { codeToType, localhostWarning, qrCode } from "../events/invitation.js";
import { actionPanel, panel } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { form } from "../ui/forms.js";
import { toCopy } from "../ui/sharing.js";
import { knownPassword } from "./passwords.js";

export function devicePanel() {
  async function show() {
    const code = await api.createCode({ kind: "device" });
    openDialog(t("device"), [
      localhostWarning(code.url),
      codeCard(code),
      h("p", "muted", t("device.warning", { when: formatMoment(code.expires_at) })),
    ]);
  }
  return actionPanel(t("device"), t("device.about"), button(t("device.show"), show));
}

/** @param {Api.Player} player @param {string | null} until When the code that they have expires. */
export function recoveryPanel({ guest }, until) {
  const action = t(until ? "recovery.replace" : "recovery.make");
  function ask() {
    const fields = [
      until && h("p", {}, t("recovery.replaces")),
      !guest && knownPassword("current_password", t("account.currentPassword")),
    ];
    if (!fields.some(Boolean)) return issueRecoveryCode({});
    const submit = (/** @type {object} */ proof) =>
      issueRecoveryCode(proof).then(() => dialog.close());
    const dialog = openDialog(t("recovery"), form(fields, action, submit));
  }
  return panel(
    t("recovery"),
    h("p", "muted", t(guest ? "recovery.aboutGuest" : "recovery.about")),
    until && h("p", {}, t("recovery.have", { day: formatDay(until, "long") })),
    h("div", "actions", button(action, ask)),
  );
}

/** @param {object} proof */
async function issueRecoveryCode(proof) {
  showRecoveryCode(await api.createCode({ kind: "recovery", ...proof }));
  await redraw();
}

/** @param {Api.SignInCode} code @param {string} [why] */
export function showRecoveryCode(code, why) {
  openDialog(t("recovery.yours"), [
    why && h("p", "callout", why),
    h("p", {}, t("recovery.keep")),
    codeCard(code),
    toCopy(t("invite.link"), code.url),
  ]);
}

/** @param {Api.SignInCode} code */
function codeCard(code) {
  const typed = codeToType({ ...code, code: code.code.replace(/\W/g, "") });
  return h("div", "invitation cluster sign-in-code", qrCode(code, t("device.qr")), typed);
}
