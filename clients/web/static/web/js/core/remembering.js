/** A copy of the token in a cookie, which outlives `localStorage` and which no script can read. */

import { request } from "./http.js";
import { become, me, wasSignedOut } from "./identity.js";

const PATH = "/tokens/remembered";

/** @type {Promise<void> | null} */
let restoring = null;
/** @type {string | undefined} The token that this page last put in the cookie. */
let kept;

/** Become whoever the cookie holds. The server is asked until it has answered once. */
export async function restorePlayer() {
  if (me() || wasSignedOut()) return;
  restoring ??= request("POST", PATH).then(
    (identity) => void (identity && !me() && become(identity)),
    (error) => {
      restoring = null;
      throw error;
    },
  );
  await restoring;
}

/** Renew the cookie. If that fails, the next visit tries again. */
export async function rememberPlayer() {
  const token = me()?.token;
  if (!token || token === kept) return;
  kept = token;
  await request("PUT", PATH).catch(() => (kept = undefined));
}

/** Go on without an account. The token is revoked by then, so a cookie left behind is harmless. */
export async function forgetPlayer() {
  become(null);
  await request("DELETE", PATH).catch(() => {});
}
