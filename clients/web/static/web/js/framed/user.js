/**
 * Keeps the frame's player the same as the host site's user.
 *
 * An assertion works once, so the token that it gave is saved with its claims. A later page whose
 * assertion says the same goes on with that token, and spends nothing.
 */

/** @import {Identity} from "../core/identity.js" */
import { claimsOf } from "../account/claims.js";
import { renewSignIn } from "../account/switching.js";
import * as api from "../core/api.js";
import { FRAME_OPTIONS, IS_VOUCHED } from "../core/base.js";
import { serverNow } from "../core/clock.js";
import { ApiError, request } from "../core/http.js";
import { become, isGuest, me, onIdentityChange, wasSignedOut } from "../core/identity.js";
import { go, reopen } from "../core/router.js";
import { save } from "../core/storage.js";
import { waitAtMost } from "../core/waiting.js";
import * as outbox from "../play/outbox.js";
import { myGames } from "../play/saved.js";
import { onHostMessage, tellHost } from "./host.js";

const LEAVING_MS = 3000;

/** @typedef {Record<string, unknown>} Claims */
/** @typedef {{assertion: string | null, guest: Identity | null}} User */

/** @type {Promise<void> | null} */
let admission = null;
/** @type {boolean | null} Their answer to a `GuestQuestion`. It serves one sign-in. */
let keepsGuest = null;

/** On a shared computer, the guest may have been somebody else. */
export class GuestQuestion extends Error {}

/** @param {boolean} wasMe */
export function answerAboutGuest(wasMe) {
  keepsGuest = wasMe;
  return reopen();
}

const myClaims = () => /** @type {{claims?: Claims} | null} */ (me())?.claims;

export function followHostsUser() {
  if (!save("probe", null)) doWithoutStorage();
  let checks = Promise.resolve(); // in turn, or two could spend one assertion
  onHostMessage("change", () => (checks = checks.then(checkUser)));
}

async function checkUser() {
  await admission?.catch(() => {});
  const user = await askHost();
  // While the site is out of reach, the game goes on.
  if (user.assertion === null || (admission && isPlaying(user.assertion))) return;
  admit(user);
  go("/", { inPlace: true }); // the last user's game or result would be refused
}

function doWithoutStorage() {
  onIdentityChange(() => tellHost("guest", { guest: myClaims() ? null : me() }));
  // Each load then makes a token, and a hundred of them would push out the user's other sign-ins.
  addEventListener("pagehide", ({ persisted }) => {
    if (myClaims() && !persisted && !outbox.hasUnsent())
      request("DELETE", "/me/tokens/current", undefined, {}, true).catch(() => {});
  });
}

/** No page is drawn until this succeeds, since the saved player may be the last user's. */
export function admitted() {
  if (IS_VOUCHED && wasSignedOut()) {
    admission = null;
    become(null); // the host's next assertion signs them in again
  }
  return admission ?? admit(askHost());
}

/** @param {User | Promise<User>} user */
function admit(user) {
  document.body.classList.remove("admitted");
  admission = Promise.resolve(user).then(follow);
  admission.then(
    () => document.body.classList.add("admitted"),
    () => (admission = null),
  );
  return admission;
}

/** @returns {Promise<User>} */
function askHost() {
  const answered = new AbortController();
  tellHost("ask");
  return new Promise((resolve) => onHostMessage("user", resolve, answered.signal)).finally(() =>
    answered.abort(),
  );
}

/** @param {User} user */
async function follow({ assertion, guest }) {
  if (assertion === null) throw new ApiError({ code: "offline" });
  if (guest && !me()) become(guest);
  if (!IS_VOUCHED) return;
  if (!isPlaying(assertion)) await changeUser(assertion);
  FRAME_OPTIONS.set("admitted", assertion);
  window.name = `${FRAME_OPTIONS}`; // for when the frame alone is reloaded, as after an upgrade
}

/** @param {string} assertion */
function isPlaying(assertion) {
  if (!assertion) return !myClaims();
  const claims = claimsOf(assertion);
  // An old page from the browser's cache must not bring back a user who has since signed out.
  const isCurrent =
    Number(claims.exp) * 1000 > serverNow() || FRAME_OPTIONS.get("admitted") === assertion;
  return isCurrent && areMine(claims, ["iss", "sub", "name", "team"]);
}

/** @param {Claims} claims @param {string[]} names */
function areMine(claims, names) {
  const mine = myClaims();
  return Boolean(mine && names.every((name) => mine[name] === claims[name]));
}

/** @param {string} assertion */
async function changeUser(assertion) {
  const claims = claimsOf(assertion);
  // What cannot be sent now is kept for its own player.
  await waitAtMost(LEAVING_MS, Promise.all(myGames().map(({ key }) => outbox.send(key))));
  if (myClaims() && !areMine(claims, ["iss", "sub"])) {
    await waitAtMost(LEAVING_MS, api.signOut());
    become(null);
  }
  if (!assertion) return;
  const handOver = !myClaims() && isGuest(me()) && keepsGuest;
  if (handOver === null) throw new GuestQuestion();
  keepsGuest = null;
  try {
    const identity = { ...(await api.signIn({ assertion }, handOver)), claims };
    // A guest's token now leads to this user, and other tabs may hold it after they sign out.
    if (handOver && identity.id === me()?.id) await renewSignIn(identity, false);
    else become(identity);
  } catch (error) {
    if (!isPlaying(assertion)) throw error; // else another frame has just spent it
  }
}
