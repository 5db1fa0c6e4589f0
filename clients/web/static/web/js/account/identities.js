/** The accounts elsewhere that sign in to this one. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, request } from "../core/http.js";
import { t } from "../core/i18n.js";
import { isSharedComputer } from "../core/identity.js";
import { reopen } from "../core/router.js";
import { actionRow, panel, plainRow } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { guardedButton, openDialog } from "../ui/dialogs.js";
import { form } from "../ui/forms.js";
import { showRecoveryCode } from "./codes.js";
import { placesToSignIn, savePlan } from "./elsewhere.js";
import { knownPassword, signInAgain } from "./passwords.js";
import { renewSignIn } from "./switching.js";

const PATH = "/me/identities";
const LINKING = { links: true, next: "/account" };

/** @type {() => Promise<Api.IdentityList>} */
export const identities = () => api.get(PATH);

/** @param {object} proof */
export const linkIdentity = (proof) => request("POST", PATH, proof);

/** @param {Api.IdentityList} ways @param {boolean} hasCard */
export function identitiesPanel({ results, has_password, accepts_assertions }, hasCard) {
  const mayUnlink = has_password || hasCard || results.length > 1;
  const rows = results.map(({ id, issuer, subject, name }) => {
    const place = issuer === "host" ? t("identities.host") : issuer;
    return plainRow(h("bdi", {}, name || subject), place, mayUnlink && unlinkButton(id));
  });
  const offers = [
    ...placesToSignIn().map(({ name, leave }) =>
      button(t("identities.add", { name }), () => asOwner(() => leave(LINKING))),
    ),
    ...(accepts_assertions ? [button(t("identities.byLink"), () => asOwner(awaitLink))] : []),
  ];
  const about = h("p", "muted", t("identities.about"));
  return (
    rows.length + offers.length > 0 &&
    panel(t("identities"), about, rows.length > 0 && h("ul", "rows", rows), actionRow(...offers))
  );
}

async function awaitLink() {
  savePlan(LINKING);
  openDialog(t("identities.byLink"), h("p", {}, t("identities.openLink")));
}

/** @param {number} id */
function unlinkButton(id) {
  async function unlink() {
    const { recovery_code } = await request("DELETE", `${PATH}/${id}`);
    if (recovery_code) showRecoveryCode(recovery_code, t("recovery.renewed"));
    await reopen();
  }
  const warning = t("identities.unlinkWarning");
  return guardedButton(t("identities.unlink"), warning, () => asOwner(unlink), "small");
}

/**
 * Whoever finds this browser signed in must not change the ways in.
 * @param {() => Promise<void>} action
 */
async function asOwner(action) {
  const { has_password, recent_sign_in } = await identities();
  if (!has_password) {
    if (!recent_sign_in) throw new ApiError({ code: "sign_in_again", status: 403 });
    return action();
  }
  const password = knownPassword("password", t("account.currentPassword"));
  const proof = form([password], t("identities.goOn"), async (values) => {
    await renewSignIn(await signInAgain(values.password), isSharedComputer());
    await action();
    dialog.close();
  });
  const dialog = openDialog(t("identities"), proof);
}
