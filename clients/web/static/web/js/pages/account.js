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
import { elsewherePanel } from "../account/elsewhere.js";
import { identities, identitiesPanel } from "../account/identities.js";
import { sharedComputerField, signOut } from "../account/switching.js";
import { signInsPanel, tokensPanel } from "../account/tokens.js";
import { appPanels } from "../app/panels.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, isGuest, isSharedComputer, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { button, linkButton } from "../ui/controls.js";
import { download } from "../ui/sharing.js";
import { actionPanel, actionRow, pageHead, panel, titledView } from "../ui/components.js";

/** @type {Page} */
export async function accountPage({ redrawEachMinute }) {
  const title = t("account");
  if (!me())
    return titledView(title, t(whySignIn()), [elsewherePanel(), signInPanel(), registerPanel()]);

  redrawEachMinute();
  const [player, ways] = await Promise.all([api.refreshPlayer(), identities()]);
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
  const changes = refusal ? [h("p", "callout", t(refusal))] : await panelsFor(player, ways);
  return { title, content: [pageHead(title, who, actions), ...changes, dataPanel(player, ways)] };
}

function whySignIn() {
  if (league.reading === "members") return "error.members_only";
  return league.joining === "closed" ? "error.sign_up_closed" : "account.optional";
}

/** @param {Api.Player} player @param {Api.IdentityList} ways */
async function panelsFor(player, ways) {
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
  const linked = identitiesPanel(ways, player.roster);
  if (ways.has_password)
    return [name, app, computer, passwordPanel(player), linked, codes, tokensPanel(tokens)];
  if (!isGuest(player)) {
    const mayChoose = player.roster || league.joining !== "closed";
    const signIns = player.roster ? signInsPanel(tokens) : tokensPanel(tokens);
    const password = mayChoose && firstPasswordPanel(player);
    return [mayChoose && name, app, computer, linked, devicePanel(), signIns, password];
  }
  // A guest who was sent here to sign in finds that first.
  const panels = [registerPanel(), app, computer, codes, signInsPanel(tokens)];
  const rest = returnAddress() ? [signInPanel(), ...panels] : [...panels, signInPanel()];
  return [elsewherePanel(), ...rest];
}

/** @param {Api.Player} player @param {Api.IdentityList} ways */
function dataPanel(player, { has_password }) {
  const save = () => download("/me/data", "patience-league.json");
  const erase = () => askToDelete(has_password);
  return actionPanel(
    t("data"),
    t(player.roster ? "member.data" : "data.about"),
    button(t("data.download"), save, { symbol: "download" }),
    !player.roster && button(t("data.delete"), erase, { kind: "warning" }),
  );
}
