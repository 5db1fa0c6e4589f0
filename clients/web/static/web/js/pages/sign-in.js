/** Signing in by a one-time code. Only a press spends it, since chat apps open links too. */

/** @import {Page} from "../core/router.js" */
import { returnAddress } from "../account/address.js";
import { newPassword } from "../account/credentials.js";
import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { go } from "../core/router.js";
import { hasName } from "../events/naming.js";
import { contactLink } from "../league/look.js";
import { codeField, codeIn, codeInAddress } from "../ui/codes.js";
import { pageHead, panel } from "../ui/components.js";
import { toggle } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";
import { FieldErrors, form } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { errorText } from "../ui/words.js";

/** @type {Page} */
export async function signInPage() {
  const title = t("signInCode");
  const code = codeField(t("signInCode.label"), t("signInCode.help"), codeInAddress());
  const box = form([code], t("signIn"), (values) => redeem(values, returnAddress() ?? "/"));
  return { title, content: [pageHead(title), h("section", "panel", box)] };
}

/** @type {Page} */
export async function recoverPage() {
  const title = t("recover");
  const code = codeField(t("recover.label"), t("recover.help"), codeInAddress());
  const password = h("div", {}, newPassword(t("account.newPassword")));
  const asGuest = toggle("as-guest", t("recover.guest"), false, (isGuest) =>
    fill(password, !isGuest && newPassword(t("account.newPassword"))),
  );
  const box = form([code, asGuest, password], t("signIn"), (values) => redeem(values, "/account"));
  const content = [
    pageHead(title, t("recover.about")),
    h("section", "panel", box),
    panel(t("recover.noCode"), h("p", {}, t("recover.ask")), contactLink()),
  ];
  return { title, content };
}

/** @param {Record<string, string>} values @param {string} next An address. */
async function redeem({ code, password }, next) {
  if (!(await mayReplacePlayer())) return;
  try {
    // A guest with a name may be somebody else who shares this device, and keeps their groups.
    const player = await api.signIn({ code: codeIn(code), new_password: password }, !hasName());
    become(player);
    toast(t("welcome.as", { name: player.name }));
  } catch (error) {
    throw codeOf(error) === "wrong_code" ? new FieldErrors({ code: errorText(error) }) : error;
  }
  await go(next, { replace: true });
}

function mayReplacePlayer() {
  const player = me();
  if (!player) return true;
  const text = t(player.guest ? "replace.guest" : "replace.account", { name: player.name });
  return confirmed({ title: t("replace"), text, action: t("replace.yes") });
}
