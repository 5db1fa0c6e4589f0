/** API tokens: one for each browser that has signed in, and those made for programs. */

import * as api from "../core/api.js";
import { formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { apiUrl } from "../core/http.js";
import { t } from "../core/i18n.js";
import { redraw, reopen } from "../core/router.js";
import { choiceList } from "../ui/controls.js";
import { guardedButton, openDialog } from "../ui/dialogs.js";
import { field, form, NAME_FIELD } from "../ui/forms.js";
import { toCopy } from "../ui/sharing.js";
import { panel, plainRow } from "../ui/components.js";

const SCOPES = /** @type {const} */ (["read", "play", "all"]);

/** @param {Api.Token[]} tokens */
export function tokensPanel(tokens) {
  const scope = choiceList(
    "scope",
    t("scope"),
    SCOPES.map((each) => [each, t(`scope.${each}`), t(`scope.${each}.about`)]),
    "read",
  );
  return panel(
    t("tokens"),
    h("p", "muted", t("tokens.about"), " ", h("a", { href: apiUrl("/docs") }, t("about.api"))),
    h("ul", "rows", tokens.map(tokenRow)),
    form([field(t("tokens.label"), NAME_FIELD), scope], t("tokens.create"), issue),
  );
}

/**
 * For those with no password to change, so that they too can sign out a lost phone.
 * @param {Api.Token[]} tokens
 */
export const signInsPanel = (tokens) =>
  panel(t("signIns"), h("p", "muted", t("signIns.about")), h("ul", "rows", tokens.map(tokenRow)));

/** @param {Api.Token} token */
function tokenRow({ id, label, scope, created_at, current }) {
  const revoke = () => api.revokeToken(id).then(redraw);
  const name = h("bdi", {}, label || t("tokens.signIn"));
  const end = current
    ? h("span", "tag", t("tokens.current"))
    : guardedButton(t("tokens.revoke"), t("tokens.revokeWarning"), revoke, "small");
  return plainRow(name, `${t(`scope.${scope}`)} · ${formatMoment(created_at)}`, end);
}

/** @param {Record<string, string>} values */
async function issue({ name, scope }) {
  const { token } = await api.createToken(name, scope);
  openDialog(t("tokens.new"), toCopy(t("tokens.once"), token));
  await reopen();
}
