/** The forms that deal with a name and a password. */

/** @import {Player} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { go, redraw } from "../core/router.js";
import { field, form, NAME_FIELD } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { panel } from "../ui/pieces.js";

/** @param {string} [value] */
const nameField = (value) =>
  field(t("account.name"), {
    ...NAME_FIELD,
    value,
    autocomplete: "username",
    autocapitalize: "none",
  });

/** @param {string} name @param {string} label */
const knownPassword = (name, label) =>
  field(label, { name, type: "password", autocomplete: "current-password" });

/** @param {string} label */
const newPassword = (label) =>
  field(
    label,
    { name: "password", type: "password", autocomplete: "new-password" },
    t("account.passwordHelp"),
  );

/** A guest is changed in place, and so keeps every result, streak and group. */
export function claimPanel() {
  const title = t(me() ? "account.claim" : "account.create");
  const claim = form([nameField(), newPassword(t("account.password"))], title, (values) =>
    saved(me() ? api.changeAccount(values) : api.register(values).then(become)),
  );
  return panel(title, h("p", "muted", t("account.claimWhy")), claim);
}

export function signInPanel() {
  const fields = [nameField(), knownPassword("password", t("account.password"))];
  const signIn = form(fields, t("signIn"), async (values) => {
    become(await api.signIn(values));
    await go("/");
  });
  return panel(t("account.have"), me() && h("p", "muted", t("account.leavesGuest")), signIn);
}

/** @param {Player} player */
export function namePanel({ name }) {
  return panel(
    t("account.name"),
    form([nameField(name)], t("rename"), (values) => saved(api.changeAccount(values))),
  );
}

/** @param {Player} player */
export function passwordPanel({ name }) {
  const fields = [
    h("input", { hidden: true, autocomplete: "username", value: name }), // for password managers
    knownPassword("current_password", t("account.currentPassword")),
    newPassword(t("account.newPassword")),
  ];
  const change = form(fields, t("account.changePassword"), (values) =>
    saved(api.changeAccount(values)),
  );
  return panel(t("account.password"), h("p", "muted", t("account.changeSignsOut")), change);
}

/** @param {Promise<unknown>} change */
async function saved(change) {
  await change;
  toast(t("saved"));
  await redraw();
}
