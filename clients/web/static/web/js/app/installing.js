/** Putting the league on a home screen. On iOS that is done by hand, at `pages/install.js`. */

import * as api from "../core/api.js";
import { currentPath, withBase } from "../core/base.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isSharedComputer, me } from "../core/identity.js";
import { redraw } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { actionPanel } from "../ui/components.js";
import { button } from "../ui/controls.js";

const DAYS_BEFORE_OFFER = 2;

/** @type {(Event & {prompt: () => Promise<{outcome: string}>}) | null} */
let browsersOffer = null;

/** Whether this is an app on an iOS home screen, which has storage apart from the browser's. */
export const isIosApp = () => "standalone" in navigator && navigator.standalone === true;

/** An iPad says that it is a Mac. */
const isIosBrowser = () => "standalone" in navigator && navigator.maxTouchPoints > 0 && !isIosApp();

export const canInstall = () => !isSharedComputer() && (Boolean(browsersOffer) || isIosBrowser());

/** Before the page has loaded, which is when Safari reads the manifest. */
export function prepareToInstall() {
  const manifest = document.querySelector("link[rel=manifest]");
  if (currentPath() === "/install" && manifest instanceof HTMLLinkElement)
    manifest.href += "?start=here";
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // the browser would ask on a first visit
    browsersOffer = /** @type {typeof browsersOffer} */ (event);
    // It may come before the first page is drawn.
    if (document.querySelector(".parts.today") && me()) redraw();
  });
}

export async function install() {
  const offer = browsersOffer;
  if (!offer) {
    const { code } = await api.createCode({ kind: "device" });
    return location.assign(withBase(`/install#${code.replace(/\W/g, "")}`));
  }
  browsersOffer = null; // it works once
  await offer.prompt();
  return stopOffering();
}

/** For one who installed from the browser's own menu, before they begin again as a new guest. */
export const wayIntoApp = () =>
  isIosApp() && !me() && h("p", "callout", h("a", { href: "/install" }, t("install.playedBefore")));

/** @param {Api.Today} today */
export function installOffer({ results }) {
  const daysPlayed = new Set(results.map(({ date }) => date)).size;
  if (daysPlayed < DAYS_BEFORE_OFFER || !canInstall() || load("installOffered")) return null;
  return actionPanel(
    t("install"),
    t("install.why"),
    button(t("install.action"), install, { kind: "primary" }),
    button(t("install.never"), stopOffering),
  );
}

function stopOffering() {
  save("installOffered", true);
  return redraw();
}
