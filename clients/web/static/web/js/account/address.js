/** The way to the account page and back. The fragment holds it, so an invitation reaches no log. */

import { currentPath } from "../core/base.js";
import { currentAddress } from "../core/router.js";

/** These are open even to an outsider of a league for members. */
export const SIGN_IN_PAGES = ["/account", "/signin", "/recover", "/welcome", "/install"];

/** Where to return after signing in: this page, or where this one would. */
export const wayBackHere = () =>
  SIGN_IN_PAGES.includes(currentPath()) ? returnAddress() : currentAddress();

/** @param {string} page */
function returning(page) {
  const back = wayBackHere();
  return back ? `${page}#${back}` : page;
}

/** The account page, which returns to this one once the visitor has signed in or taken a name. */
export const signInAddress = () => returning("/account");

export const codeSignInAddress = () => returning("/signin");

/** @param {string | null} text Unless it is not an address of this league. */
export const ownAddress = (text) => text?.match(/^\/(?![/\\])\S*$/)?.[0];

/** Where the visitor was before the account page. */
export const returnAddress = () => ownAddress(location.hash.slice(1));
