import { onIdentityChange, wasSignedOut } from "./core/identity.js";
import { t, useLanguage } from "./core/i18n.js";
import { redraw, startRouter } from "./core/router.js";
import { onSettingsChange, settings } from "./core/settings.js";
import * as outbox from "./play/outbox.js";
import { ROUTES } from "./routes.js";
import { drawSignedOut, watchConnection } from "./ui/banners.js";
import { drawMasthead, frame } from "./ui/frame.js";
import { toast } from "./ui/notices.js";

async function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme;
  root.classList.toggle("four-colours", settings.fourColours);
  root.classList.toggle("mark-movable", settings.markMovable);
  root.lang = await useLanguage(settings.language);
  drawMasthead();
  drawSignedOut();
}

await applySettings();
watchConnection();
onSettingsChange(async (changed) => {
  await applySettings();
  if (changed.language) redraw();
});
onIdentityChange((inAnotherTab) => {
  drawMasthead();
  drawSignedOut();
  outbox.sendAll();
  if (inAnotherTab || wasSignedOut()) redraw();
});
outbox.start({
  rejected: () => toast(t("unsent.rejected")),
  finished: ({ score }) => {
    toast(t("unsent.finished", { score }));
    if (location.pathname === "/") redraw(); // it still offers to continue that game
  },
});
addEventListener("online", outbox.sendAll);
startRouter(ROUTES, frame);
