/** A copy of the token in a cookie, which outlives `localStorage` and which no script can read. */

import { IS_VOUCHED } from "./base.js";
import { request, withQuery } from "./http.js";
import { become, isSharedComputer, me, wasSignedOut } from "./identity.js";
import { load, save } from "./storage.js";

const PATH = "/tokens/remembered";

/** @type {Promise<void> | null} */
let restoring = null;
/** @type {Promise<void> | null} */
let forgetting = null;
/** What this page last put in the cookie, and when that is done. */
let kept = { what: "", done: Promise.resolve() };

/** Become whoever the cookie holds. The server is asked until it has answered once. */
export async function restorePlayer() {
  if (IS_VOUCHED || me() || wasSignedOut()) return;
  restoring ??= restore().catch((error) => {
    restoring = null;
    throw error;
  });
  await restoring;
}

async function restore() {
  await finishForgetting();
  const { shared, ...identity } = (await request("POST", PATH)) ?? {};
  if (identity.token && !me()) become(identity, shared);
}

/** Renew the cookie. If that fails, the next visit tries again. */
export function rememberPlayer() {
  const token = me()?.token;
  const address = withQuery(PATH, { shared: isSharedComputer() ? "true" : null });
  if (token && !IS_VOUCHED && kept.what !== token + address) {
    const put = finishForgetting().then(() => request("PUT", address));
    kept = { what: token + address, done: put.catch(() => (kept.what = "")) };
  }
  return kept.done;
}

/** Go on without an account, at once, even if the server cannot be told until later. */
export function forgetPlayer() {
  save("cookieIsStale", !IS_VOUCHED);
  become(null);
  return finishForgetting().catch(() => {});
}

/** Until this succeeds, the cookie would hand the last player's account to the next. */
export async function finishForgetting() {
  if (!load("cookieIsStale")) return;
  // Shared, since a second reply could arrive late and take the next player's cookie.
  forgetting ??= request("DELETE", `${PATH}?revoke=true`).finally(() => (forgetting = null));
  await forgetting;
  save("cookieIsStale", null);
}
