/** Signing in from elsewhere, or by a code. Only a press spends that: chat apps open links too. */

import { returnAddress, signInAddress } from "../account/address.js";
import { arrive } from "../account/arriving.js";
import { showRecoveryCode } from "../account/codes.js";
import { elsewherePanel } from "../account/elsewhere.js";
import { newPassword } from "../account/passwords.js";
import { mayLeaveMoves, sharedComputerField, switchTo, wayBack } from "../account/switching.js";
import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { ApiError, codeOf } from "../core/http.js";
import { lookUp, t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { hasName } from "../events/naming.js";
import { contactLink } from "../league/look.js";
import { codeField, codeIn, codeInAddress } from "../ui/codes.js";
import { actionRow, panel, plainPanel, titledView } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { FieldErrors, form } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { errorText } from "../ui/words.js";

/** @type {Page} */
export async function signInPage() {
  const arrival = arrive();
  if (arrival) return arrival.then((redirect) => ({ redirect }), refusalView);
  const code = codeField(t("signInCode.label"), t("signInCode.help"), codeInAddress());
  const box = codeForm(code, returnAddress() ?? "/");
  const withPassword = !me() && h("p", {}, h("a", { href: signInAddress() }, t("signInPassword")));
  return titledView(t("signInCode"), null, [h("section", "panel", box), withPassword]);
}

/** @param {unknown} error */
function refusalView(error) {
  if (!(error instanceof ApiError)) throw error;
  const why = lookUp(`assertion.${error.cause}`) ?? errorText(error);
  const mayBeMisconfigured = error.status === 401 && error.cause !== "used";
  const detail = mayBeMisconfigured && h("p", { class: "muted", lang: "en" }, error.message);
  const onward = actionRow(linkButton(t("today.title"), "/"), linkButton(t("account"), "/account"));
  const notice = plainPanel(h("p", { role: "alert" }, why), detail, onward);
  return titledView(t("trouble.title"), null, [notice, !me() && elsewherePanel()]);
}

/** @type {Page} */
export async function recoverPage() {
  const code = codeField(t("recovery"), t("recover.help"), codeInAddress());
  // A link may be a guest's. Whoever comes without one has forgotten a password.
  const password = !codeInAddress() && newPassword(t("account.newPassword"), false);
  return titledView(t("recover"), t("recover.about"), [
    h("section", "panel", codeForm(code, "/account", password)),
    panel(t("recover.noCode"), h("p", {}, t("recover.ask")), contactLink()),
  ]);
}

/**
 * It takes any kind of code, and asks for a new password once the server says that one is needed.
 * @param {HTMLElement} codeBox
 * @param {string} next An address.
 * @param {HTMLElement | false} [passwordField]
 */
function codeForm(codeBox, next, passwordField = false) {
  const passwordBox = h("div", { hidden: !passwordField }, passwordField);
  let hasAgreed = false;

  /** @param {Record<string, string>} values */
  async function redeem({ code, password, shared }) {
    if (!hasAgreed && !(await mayReplacePlayer())) return;
    hasAgreed = true;
    const credentials = { code: codeIn(code), new_password: password || undefined };
    // A guest with a name may be somebody else who shares this device, and keeps their groups.
    const { recovery_code, ...player } = await api.signIn(credentials, !hasName()).catch(explain);
    await switchTo(player, Boolean(shared));
    toast(t("welcome.as", { name: player.name }));
    await go(next, { replace: true });
    if (recovery_code) showRecoveryCode(recovery_code, t("recovery.renewed"));
  }

  /** @param {unknown} error @returns {never} */
  function explain(error) {
    const code = codeOf(error);
    if (code === "password_required" && passwordBox.hidden) {
      fill(passwordBox, newPassword(t("account.newPassword"), false));
      passwordBox.hidden = false;
    }
    if (code === "password_required" || code === "sets_no_password")
      throw new FieldErrors({ password: errorText(error) });
    throw code === "wrong_code" ? new FieldErrors({ code: errorText(error) }) : error;
  }
  return form([codeBox, passwordBox, sharedComputerField()], t("signIn"), redeem);
}

async function mayReplacePlayer() {
  const player = me();
  if (!player) return true;
  const question = { title: t("replace"), text: wayBack(player), action: t("replace.yes") };
  return (await confirmed(question)) && mayLeaveMoves();
}
