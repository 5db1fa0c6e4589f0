/** The account page's panels for notifications and for installing. */

import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { locale, lookUp, t, usePart } from "../core/i18n.js";
import { isSharedComputer } from "../core/identity.js";
import { redraw, reopen } from "../core/router.js";
import { actionPanel, panel } from "../ui/components.js";
import { button, dropdown, toggle } from "../ui/controls.js";
import { showError, toast } from "../ui/notices.js";
import { canInstall, install } from "./installing.js";
import { pushState, wishFor } from "./subscription.js";

const DEFAULT_HOUR = 18;

export async function appPanels() {
  await usePart("app");
  return [
    await notificationsPanel(),
    canInstall() &&
      actionPanel(t("install"), t("install.why"), button(t("install.action"), install)),
  ];
}

async function notificationsPanel() {
  const obstacle = whyNoNotifications();
  if (obstacle) return panel(t("push"), h("p", "muted", t(obstacle)));
  const { kinds, subscription } = await pushState();
  const on = new Set(subscription?.kinds);
  let hour = subscription?.hour ?? DEFAULT_HOUR;
  const apply = () => change({ kinds: kinds.filter((kind) => on.has(kind)), hour });

  const hours = dropdown({
    id: "push-hour",
    label: t("push.hour"),
    options: Array.from({ length: 24 }, (_, each) => [`${each}`, hourName(each)]),
    chosen: `${hour}`,
    onPick: (picked) => ((hour = Number(picked)), apply()),
  });
  const switches = kinds.map((kind) => {
    const label = lookUp(`push.kind.${kind}`) ?? kind;
    const flip = (/** @type {boolean} */ isOn) => (isOn ? on.add(kind) : on.delete(kind), apply());
    const hasHour = kind === "reminder" && on.has(kind);
    return h("div", "spread", toggle(`push-${kind}`, label, on.has(kind), flip), hasHour && hours);
  });
  return panel(t("push"), h("p", "muted", t("push.about")), switches);
}

function whyNoNotifications() {
  if (isSharedComputer()) return "push.shared";
  if (!isSecureContext) return "push.insecure";
  if (!("PushManager" in window && "serviceWorker" in navigator))
    return canInstall() ? "push.installFirst" : "push.unsupported";
  return Notification.permission === "denied" ? "push.blocked" : null;
}

/** @param {import("./subscription.js").Wishes} wishes */
async function change(wishes) {
  try {
    // First of all, since Safari asks only in direct answer to a tap.
    if (wishes.kinds.length && (await Notification.requestPermission()) !== "granted")
      return await reopen();
    await wishFor(wishes);
    return await redraw();
  } catch (error) {
    if (error instanceof ApiError) showError(error);
    else toast(t("push.failed"));
    return reopen();
  }
}

/** @param {number} hour */
const hourName = (hour) =>
  new Date(Date.UTC(2000, 0, 1, hour)).toLocaleTimeString(locale(), {
    timeStyle: "short",
    timeZone: "UTC",
  });
