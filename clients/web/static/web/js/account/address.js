/** The way to the account page and back. The fragment holds it, so an invitation reaches no log. */

import { currentAddress } from "../core/router.js";

/** The account page, which returns to this one once the visitor has signed in or taken a name. */
export const signInAddress = () =>
  location.pathname === "/account" ? currentAddress() : `/account#${currentAddress()}`;

/** Where the visitor was before the account page, if that is an address of this site. */
export const returnAddress = () => location.hash.match(/^#(\/(?![/\\]).*)/)?.[1];
