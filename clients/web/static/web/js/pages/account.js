import { returnAddress } from "../account/address.js";
import { devicePanel, recoveryPanel } from "../account/codes.js";
import { namePanel, passwordPanel, registerPanel, signInPanel } from "../account/credentials.js";
import { askToDelete } from "../account/deletion.js";
import { tokensPanel } from "../account/tokens.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { forgetPlayer } from "../core/remembering.js";
import { go } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { download } from "../ui/sharing.js";
import { pageHead, panel } from "../ui/components.js";

/** @type {import("../core/router.js").Page} */
export async function accountPage() {
  const title = t("account");
  const known = me();
  if (!known)
    return {
      title,
      content: [
        pageHead(
          title,
          t(league.reading === "members" ? "error.members_only" : "account.optional"),
        ),
        signInPanel(),
        registerPanel(),
      ],
    };

  const player = await api.account();
  become({ ...known, ...player }); // it may have been renamed on another device
  const signOut = !player.guest && button(t("signOut"), () => api.signOut().then(leave));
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
  const changes = player.banned ? [h("p", "callout", t("error.banned"))] : await panelsFor(player);
  return { title, content: [pageHead(title, who, actions), ...changes, dataPanel(player)] };
}

/** @param {import("../core/shapes.js").Player} player */
async function panelsFor(player) {
  const { results: tokens, recovery_code_until } = await api.tokens();
  const codes = [devicePanel(), recoveryPanel(player, recovery_code_until)];
  if (!player.guest) return [namePanel(player), passwordPanel(player), codes, tokensPanel(tokens)];
  // A guest who was sent here to sign in finds that first.
  const panels = [registerPanel(), codes];
  return returnAddress() ? [signInPanel(), ...panels] : [...panels, signInPanel()];
}

/** @param {import("../core/shapes.js").Player} player */
function dataPanel(player) {
  const save = button(t("data.download"), () => download("/me/data", "patience-league.json"), {
    symbol: "download",
  });
  const erase = button(t("data.delete"), () => askToDelete(player, leave), {
    kind: "warning",
  });
  return panel(t("data"), h("p", "muted", t("data.about")), h("div", "actions", save, erase));
}

function leave() {
  forgetPlayer();
  return go("/");
}
