/** Leaving to sign in elsewhere: at the host site, or at the league's OpenID provider. */

import { IS_FRAMED } from "../core/base.js";
import { h } from "../core/dom.js";
import { request } from "../core/http.js";
import { t } from "../core/i18n.js";
import { isGuest, isSharedComputer, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { load, save } from "../core/storage.js";
import { actionRow, panel } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { answerTo, openDialog } from "../ui/dialogs.js";
import { wayBackHere } from "./address.js";
import { sharedComputerField } from "./switching.js";

const PLAN_LASTS_MS = 15 * 60_000;

/**
 * What is to be done when they come back.
 * @typedef {object} Plan
 * @property {string} [next] An address.
 * @property {boolean} [isShared]
 * @property {boolean} [links] To the account that is signed in.
 * @property {boolean} [keepsGuest]
 * @property {string} [secret] Of the request to the provider.
 */

/** @param {Plan} plan */
export const savePlan = (plan) =>
  save("signingIn", { ...plan, player: me()?.id, until: Date.now() + PLAN_LASTS_MS });

/** @returns {Plan} It serves once, and only the player who made it. */
export function takePlan() {
  const plan = load("signingIn");
  save("signingIn", null);
  return plan?.until > Date.now() && plan.player === me()?.id ? plan : {};
}

/** @returns {{name: string, leave: (plan: Plan) => Promise<void>}[]} */
export function placesToSignIn() {
  if (IS_FRAMED) return []; // their pages would open inside the frame, or refuse to
  const { sign_in_url, provider } = league;
  return [
    ...(sign_in_url ? [{ name: new URL(sign_in_url).host, leave: leaveForSite }] : []),
    ...(provider ? [{ name: provider, leave: leaveForProvider }] : []),
  ];
}

/** @param {Plan} plan */
async function leaveForSite(plan) {
  savePlan(plan);
  location.assign(`${league.sign_in_url}`);
}

/** @param {Plan} plan */
async function leaveForProvider(plan) {
  // Asked now, since the code that they come back with may last only a minute.
  const keepsGuest = isGuest(me()) && (await askAboutGuest(t("signIn")));
  if (keepsGuest === null) return;
  // Else the provider would answer for whoever last used this computer.
  const afresh = Boolean(plan.links || plan.isShared);
  const { url, secret } = await request("POST", "/tokens/openid", { afresh });
  savePlan({ ...plan, keepsGuest, secret });
  location.assign(url);
}

/** Nothing, where the league has no such place. */
export function elsewhereFields() {
  let isShared = isSharedComputer();
  const buttons = placesToSignIn().map(({ name, leave }) =>
    button(t("elsewhere.with", { name }), () => leave({ next: wayBackHere(), isShared }), {
      kind: "primary",
    }),
  );
  const computer = sharedComputerField((isTicked) => (isShared = isTicked));
  // A redraw leaves a form whole. Else the box would stay ticked, and these buttons not know it.
  const attributes = { class: "stack", onsubmit: (/** @type {Event} */ it) => it.preventDefault() };
  return buttons.length > 0 && h("form", attributes, actionRow(...buttons), computer);
}

export function elsewherePanel() {
  const fields = elsewhereFields();
  return fields && panel(t("elsewhere"), fields);
}

/**
 * Whether the guest's games are theirs, or null if they do not go on.
 * @param {string} title
 * @param {string} [warning]
 * @returns {Promise<boolean | null>}
 */
export async function askAboutGuest(title, warning) {
  const guest = /** @type {Api.Player} */ (me());
  const dialog = openDialog(title, [
    warning && h("p", "callout", warning),
    h("p", {}, t("elsewhere.guest", { name: guest.name })),
    h("p", "muted", t("elsewhere.guestAbout")),
    actionRow(
      button(t("elsewhere.keep"), () => dialog.close("keep"), { kind: "primary" }),
      button(t("elsewhere.afresh"), () => dialog.close("leave")),
      button(t("cancel"), () => dialog.close()),
    ),
  ]);
  const answer = await answerTo(dialog);
  return answer ? answer === "keep" : null;
}
