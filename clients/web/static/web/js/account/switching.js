/** Signing in and out, so that nothing passes from one player to the next and no move is lost. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, isGuest, isSharedComputer, me } from "../core/identity.js";
import { forgetPlayer, rememberPlayer } from "../core/remembering.js";
import { go } from "../core/router.js";
import { pause, waitAtMost } from "../core/waiting.js";
import * as outbox from "../play/outbox.js";
import { toggle } from "../ui/controls.js";
import { confirmed } from "../ui/dialogs.js";

const SENDING_MS = 3000;
const CHECK_MS = 100;

/**
 * In a form, it sends `shared`.
 * @param {(isShared: boolean) => unknown} [onToggle]
 */
export function sharedComputerField(onToggle = () => {}) {
  const box = toggle("", t("shared"), isSharedComputer(), onToggle);
  box.querySelector("input")?.setAttribute("name", "shared");
  box.querySelector("input")?.removeAttribute("id"); // a page may have two forms
  return h("div", {}, box, h("p", "muted", t("shared.about")));
}

/**
 * Take the place of whoever is playing here.
 * @param {import("../core/identity.js").Identity} identity
 * @param {boolean} isShared
 */
export async function switchTo(identity, isShared) {
  if (me()) await endSignIn();
  become(identity, isShared);
  await rememberPlayer(); // on a shared computer, a reload would otherwise sign them out
}

/**
 * The same player, with a new token. Their games under way and their notifications go on.
 * @type {typeof switchTo}
 */
export async function renewSignIn(identity, isShared) {
  const old = (await api.tokens()).results.find(({ current }) => current);
  become(identity, isShared);
  await rememberPlayer();
  if (old) await api.revokeToken(old.id);
}

export async function signOut() {
  const player = me();
  if (!player) return;
  const question = { text: wayBack(player), action: t("signOut"), danger: true };
  if (isGuest(player) && !(await confirmed(question))) return;
  if (!(await mayLeaveMoves())) return;
  const next = player.roster ? "/signin" : "/";
  await endSignIn();
  await go(next);
}

async function endSignIn() {
  await waitAtMost(SENDING_MS, api.signOut()); // `forgetPlayer` sees to it, if this fails
  forgetPlayer();
}

/** @param {Api.Player} player */
export function wayBack({ name, guest, roster }) {
  return t(roster ? "replace.member" : guest ? "replace.guest" : "replace.account", { name });
}

/** Unsent moves get a moment to go. Any that stay are kept for their player, who is told so. */
export async function mayLeaveMoves() {
  const deadline = AbortSignal.timeout(SENDING_MS);
  outbox.sendAll();
  while (outbox.hasUnsent() && !deadline.aborted) await pause(CHECK_MS, deadline).catch(() => {});
  if (!outbox.hasUnsent()) return true;
  const text = t("unsent.kept", { name: me()?.name ?? "" });
  return confirmed({ title: t("unsent"), text, action: t("unsent.leave") });
}
