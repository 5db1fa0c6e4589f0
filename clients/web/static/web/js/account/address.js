/** The way to the account page and back. The fragment holds it, so an invitation reaches no log. */

import { currentPath } from "../core/base.js";
import { currentAddress } from "../core/router.js";

/** These are open even to an outsider of a league for members. */
export const SIGN_IN_PAGES = ["/account", "/signin", "/recover", "/welcome", "/install"];

/** @param {string} page It returns to this one, or to where this one would. */
function returning(page) {
  const back = SIGN_IN_PAGES.includes(currentPath()) ? returnAddress() : currentAddress();
  return back ? `${page}#${back}` : page;
}

/** The account page, which returns to this one once the visitor has signed in or taken a name. */
export const signInAddress = () => returning("/account");

export const codeSignInAddress = () => returning("/signin");

/** Where the visitor was before the account page, if that is an address of this site. */
export const returnAddress = () => location.hash.match(/^#(\/(?![/\\]).*)/)?.[1];
