import { prepareToInstall } from "./app/installing.js";
import { startWorker, watchForUpgrades } from "./app/upgrades.js";
import { onInvitationRequired, refreshPlayer } from "./core/api.js";
import { currentPath, FRAME_OPTIONS, IS_FRAMED, IS_VOUCHED } from "./core/base.js";
import { forgetOthersRequests } from "./core/idempotency.js";
import { me, onIdentityChange, wasSignedOut } from "./core/identity.js";
import { LANGUAGES, useLanguage } from "./core/i18n.js";
import { league } from "./core/league.js";
import { finishForgetting, rememberPlayer, restorePlayer } from "./core/remembering.js";
import { reopen, startRouter } from "./core/router.js";
import { onSettingsChange, settings } from "./core/settings.js";
import { load } from "./core/storage.js";
import { waitAtMost } from "./core/waiting.js";
import { applyColours } from "./league/look.js";
import { keepTodaysDeals } from "./play/device.js";
import { drawNews, startOutbox } from "./play/news.js";
import { ROUTES } from "./routes.js";
import { drawSignedOut, watchConnection } from "./ui/banners.js";
import { drawMasthead, drawSiteLinks, frame } from "./ui/frame.js";

/** For the cookie's player. Only Today is the right page whoever that turns out to be. */
const TODAY_WAITS_MS = 1000;
const PAGES_WAIT_MS = 4000;

async function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = (settings.theme === "auto" && FRAME_OPTIONS.get("theme")) || settings.theme;
  root.classList.toggle("four-colours", settings.fourColours);
  root.classList.toggle("mark-movable", settings.markMovable);
  const wishes = [settings.language, FRAME_OPTIONS.get("lang"), league.language];
  const chosen = wishes.find((each) => each && each in LANGUAGES);
  root.lang = await useLanguage(chosen ?? "auto");
  drawMasthead();
  drawSignedOut();
  drawNews();
}

function keepNotifications() {
  // If it fails, the next visit tries again.
  if (load("push"))
    import("./app/subscription.js").then((push) => push.keepSubscription()).catch(() => {});
}

const framed = IS_FRAMED ? await import("./framed/app.js") : null;
watchForUpgrades();
prepareToInstall();
applyColours();
// If the cookie cannot be asked for now, it is asked for again before a guest is made.
const restoring = restorePlayer().catch(() => {});
const wait = currentPath() === "/" ? TODAY_WAITS_MS : PAGES_WAIT_MS;
await Promise.all([applySettings(), waitAtMost(wait, restoring)]);
const isDrawnForNobody = !me();
drawSiteLinks();
watchConnection();
onInvitationRequired(async (details) =>
  (await import("./league/joining.js")).askForInvitation(details),
);
onSettingsChange(async (changed) => {
  await applySettings();
  if (!changed.language) return;
  keepNotifications();
  reopen();
});
onIdentityChange((inAnotherTab) => {
  // A dialog may show the last player's code or token.
  if (inAnotherTab && !me()) for (const open of document.querySelectorAll("dialog")) open.close();
  drawMasthead();
  drawSignedOut();
  keepNotifications();
  forgetOthersRequests();
  if (!inAnotherTab) rememberPlayer();
  if (inAnotherTab || wasSignedOut()) reopen();
});
startOutbox();
addEventListener("online", () => finishForgetting().then(rememberPlayer, () => {}));
// A shared computer that was reloaded offline has drawn the page for nobody.
addEventListener("online", async () => {
  if (me()) return;
  await restorePlayer().catch(() => {});
  if (me()) reopen();
});
// Back would otherwise bring a page out of the browser's memory as its last player left it.
// A frame with no storage would lose its token to a reload, and its assertion is spent.
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && (IS_VOUCHED ? reopen() : location.reload()),
);
const firstPage = framed ? framed.startFramed() : startRouter(ROUTES, frame);
if (isDrawnForNobody) restoring.then(() => me() && reopen());
await firstPage;
if (!framed) startWorker();
keepNotifications();
rememberPlayer();
if (currentPath() !== "/") keepTodaysDeals().catch(() => {});
if (me()) refreshPlayer().catch(() => {});
