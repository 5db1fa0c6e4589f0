/** Notices that stay on every page for as long as they are true. */

import { signInAddress } from "../account/address.js";
import { fill, h } from "../core/dom.js";
import { connection } from "../core/http.js";
import { t } from "../core/i18n.js";
import { wasSignedOut } from "../core/identity.js";
import { league } from "../core/league.js";
import { forgetPlayer } from "../core/remembering.js";
import { go, redraw } from "../core/router.js";
import { button } from "./controls.js";

const signedOut = h("div", { id: "signed-out", role: "alert" });

export function watchConnection() {
  const banner = /** @type {HTMLElement} */ (document.getElementById("offline"));
  const lost = () => {
    const text = t(navigator.onLine ? "unreachable" : "offline");
    if (banner.textContent !== text) fill(banner, h("p", {}, text));
  };
  const alive = () => fill(banner);
  connection.addEventListener("lost", lost);
  connection.addEventListener("alive", alive);
  addEventListener("offline", lost);
  addEventListener("online", alive);
}

export function drawSignedOut() {
  if (!wasSignedOut()) return signedOut.remove();
  const playAsGuest = () => {
    forgetPlayer();
    return redraw();
  };
  const actions = [
    button(t("signIn"), () => go(signInAddress()), { kind: "small primary" }),
    league.reading === "public" &&
      league.joining !== "closed" &&
      button(t("signedOut.guest"), playAsGuest, { kind: "small" }),
  ];
  fill(signedOut, h("strong", {}, t("signedOut")), h("div", "actions", actions));
  document.getElementById("page")?.before(signedOut);
}
