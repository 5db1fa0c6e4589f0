import { onIdentityChange } from "./core/identity.js";
import { useLanguage } from "./core/i18n.js";
import { redraw, startRouter } from "./core/router.js";
import { onSettingsChange, settings } from "./core/settings.js";
import { ROUTES } from "./routes.js";
import { drawMasthead, frame, watchConnection } from "./ui/frame.js";

async function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme;
  root.classList.toggle("four-colours", settings.fourColours);
  root.classList.toggle("mark-movable", settings.markMovable);
  root.lang = await useLanguage(settings.language);
  drawMasthead();
}

await applySettings();
watchConnection();
onSettingsChange(async (changed) => {
  await applySettings();
  if (changed.language) redraw();
});
onIdentityChange((inAnotherTab) => {
  drawMasthead();
  if (inAnotherTab) redraw();
});
startRouter(ROUTES, frame);
