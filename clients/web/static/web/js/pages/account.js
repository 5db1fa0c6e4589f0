import { returnAddress } from "../account/address.js";
import { devicePanel, recoveryPanel } from "../account/codes.js";
import {
  firstPasswordPanel,
  namePanel,
  passwordPanel,
  registerPanel,
  signInPanel,
} from "../account/credentials.js";
import { askToDelete } from "../account/deletion.js";
import { sharedComputerField, signOut } from "../account/switching.js";
import { signInsPanel, tokensPanel } from "../account/tokens.js";
import { appPanels } from "../app/panels.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, isGuest, isSharedComputer, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { forgetPlayer } from "../core/remembering.js";
import { go } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { download } from "../ui/sharing.js";
import { actionPanel, actionRow, pageHead, panel } from "../ui/components.js";

/** @type {import("../core/router.js").Page} */
export async function accountPage({ redrawEachMinute }) {
  const title = t("account");
  if (!me()) {
    const why = t(league.reading === "members" ? "error.members_only" : "account.optional");
    return { title, content: [pageHead(title, why), signInPanel(), registerPanel()] };
  }

  redrawEachMinute();
  const player = await api.refreshPlayer();
  const actions = actionRow(
    linkButton(t("profile.mine"), `/players/${player.id}`),
    button(t("signOut"), signOut),
  );
  const who = [
    t(isGuest(player) ? "account.guest" : "account.signedIn"),
    " ",
    h("bdi", {}, player.name),
  ];
  const refusal = player.banned ? "error.banned" : player.former && "error.membership_ended";
  const changes = refusal ? [h("p", "callout", t(refusal))] : await panelsFor(player);
  return { title, content: [pageHead(title, who, actions), ...changes, dataPanel(player)] };
}

/** @param {import("../core/shapes.js").Player} player */
async function panelsFor(player) {
  const [{ results: tokens, recovery_code_until }, app] = await Promise.all([
    api.tokens(),
    appPanels(),
  ]);
  const codes = [devicePanel(), recoveryPanel(player, recovery_code_until)];
  // It would end a guest's account with the browser, so a guest may only switch it off.
  const computer =
    (!isGuest(player) || isSharedComputer()) &&
    panel(
      t("tokens.current"),
      sharedComputerField((isShared) => become(me(), isShared)),
    );
  const name = player.roster ? h("p", "callout", t("member.about")) : namePanel(player);
  if (!player.guest)
    return [name, app, computer, passwordPanel(player), codes, tokensPanel(tokens)];
  if (player.roster)
    return [name, app, computer, devicePanel(), signInsPanel(tokens), firstPasswordPanel()];
  // A guest who was sent here to sign in finds that first.
  const panels = [registerPanel(), app, computer, codes, signInsPanel(tokens)];
  return returnAddress() ? [signInPanel(), ...panels] : [...panels, signInPanel()];
}

/** @param {import("../core/shapes.js").Player} player */
function dataPanel(player) {
  const save = () => download("/me/data", "patience-league.json");
  const erase = () => askToDelete(player, leave);
  return actionPanel(
    t("data"),
    t(player.roster ? "member.data" : "data.about"),
    button(t("data.download"), save, { symbol: "download" }),
    !player.roster && button(t("data.delete"), erase, { kind: "warning" }),
  );
}

function leave() {
  forgetPlayer();
  return go("/");
}
