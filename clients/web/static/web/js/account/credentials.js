/** The forms that deal with a name and a password. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { go, reopen } from "../core/router.js";
import { linkButton } from "../ui/controls.js";
import { field, form, NAME_FIELD } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { panel } from "../ui/components.js";
import { codeSignInAddress, returnAddress } from "./address.js";
import { showRecoveryCode } from "./codes.js";
import { knownPassword, newPassword } from "./passwords.js";
import { mayLeaveMoves, sharedComputerField, switchTo } from "./switching.js";

/** @param {string} [value] */
const nameField = (value) =>
  field(t("account.name"), {
    ...NAME_FIELD,
    value,
    autocomplete: "username",
    autocapitalize: "none",
  });

/** A guest is changed in place, and so keeps every result, streak and group. */
export function registerPanel() {
  if (league.joining === "closed") return null;
  const title = t(me() ? "account.takeName" : "account.create");
  const fields = [nameField(), newPassword(t("account.password"))];
  const register = form(fields, title, async (values) => {
    const next = returnAddress();
    if (me()) return change(values, next);
    become(await api.register(values));
    await saved(next);
  });
  const risk = me() && h("p", "callout", t("account.guestRisk"));
  return panel(title, h("p", "muted", t("account.nameWhy")), risk, register);
}

export function signInPanel() {
  const password = knownPassword("password", t("account.password"));
  const fields = [nameField(), password, sharedComputerField()];
  const signIn = form(fields, t("signIn"), async ({ shared, ...credentials }) => {
    if (!(await mayLeaveMoves())) return;
    await switchTo(await api.signIn(credentials), Boolean(shared));
    await go(returnAddress() ?? "/");
  });
  const otherWays = [
    linkButton(t("signInCode"), codeSignInAddress(), { kind: "small" }),
    linkButton(t("recover.forgot"), "/recover", { kind: "small" }),
  ];
  const warning = me() && h("p", "muted", t("account.leavesGuest"));
  return panel(t("account.have"), warning, signIn, h("div", "actions", otherWays));
}

/** @param {Api.Player} player */
export function namePanel({ name }) {
  return panel(t("account.name"), form([nameField(name)], t("rename"), change));
}

/** @param {Api.Player} player */
export function passwordPanel({ name }) {
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: name }), // for password managers
    knownPassword("current_password", t("account.currentPassword")),
    newPassword(t("account.newPassword")),
  ];
  const choose = form(fields, t("account.changePassword"), change);
  const forgot = h("p", {}, h("a", { href: "/recover" }, t("recover.forgot")));
  return panel(t("account.password"), h("p", "muted", t("account.changeSignsOut")), choose, forgot);
}

/** @param {Api.Player} player One who has a card, or an account elsewhere. */
export function firstPasswordPanel({ roster }) {
  const choose = form([newPassword(t("account.password"))], t("member.password"), change);
  const why = t(roster ? "member.passwordWhy" : "identities.passwordWhy");
  return panel(t("account.password"), h("p", "muted", why), choose);
}

/**
 * Even a first password cancels a recovery code, if a lost reply has it sent again.
 * @param {Record<string, string>} values
 * @param {string} [next] An address.
 */
async function change(values, next) {
  const { recovery_code } = await api.changeAccount(values);
  if (next) await api.refreshPlayer(); // the account page does that itself
  await saved(next);
  if (recovery_code) showRecoveryCode(recovery_code, t("recovery.renewed"));
}

/** @param {string} [next] An address. */
async function saved(next) {
  toast(t("saved"));
  await (next ? go(next) : reopen()); // a redraw would keep what was typed
}
