import { claimPanel, namePanel, passwordPanel, signInPanel } from "../account/credentials.js";
import { tokensPanel } from "../account/tokens.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { go } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { guardedButton } from "../ui/dialogs.js";
import { download } from "../ui/handover.js";
import { pageHead, panel } from "../ui/pieces.js";

/** @type {import("../core/router.js").Page} */
export async function accountPage() {
  const title = t("account");
  const known = me();
  if (!known)
    return {
      title,
      content: [pageHead(title, t("account.stranger")), signInPanel(), claimPanel()],
    };

  const player = await api.account();
  become({ ...known, ...player }); // it may have been renamed on another device
  const signOut = !player.guest && button(t("signOut"), () => api.signOut().then(forgetPlayer));
  const actions = h(
    "div",
    "actions",
    linkButton(t("profile.mine"), `/players/${player.id}`),
    signOut,
  );
  const who = [
    t(player.guest ? "account.guest" : "account.signedIn"),
    " ",
    h("bdi", {}, player.name),
  ];
  const changes = player.banned
    ? [h("p", "callout", t("error.banned"))]
    : player.guest
      ? [claimPanel(), signInPanel()]
      : [namePanel(player), passwordPanel(player), await tokensPanel()];
  return { title, content: [pageHead(title, who, actions), ...changes, dataPanel()] };
}

function dataPanel() {
  const save = button(t("data.download"), () => download("/me/data", "patience-league.json"), {
    symbol: "download",
  });
  const erase = guardedButton(
    t("data.delete"),
    t("data.deleteWarning"),
    () => api.deleteAccount().then(forgetPlayer),
    "warning",
  );
  return panel(t("data"), h("p", "muted", t("data.about")), h("div", "actions", save, erase));
}

function forgetPlayer() {
  become(null);
  return go("/");
}
