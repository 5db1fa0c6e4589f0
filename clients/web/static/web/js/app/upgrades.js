/** Starts the service worker, and moves an open page on to a new build or new league settings. */

import { currentPath, withBase } from "../core/base.js";
import { followLinksAfresh } from "../core/router.js";

const WORKER = withBase("/worker.js");
const RECHECK_MS = 60_000;
const TAKEOVER_MS = 1000;
const FILES = new URL("../../../", import.meta.url).pathname;

let isInUse = false;
let checkedAt = Date.now();

export function watchForUpgrades() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isInUse = true));
  // The worker may have opened this page from its copy.
  if (navigator.serviceWorker?.controller) check();
  // An installed app is seldom closed.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - checkedAt > RECHECK_MS) check();
  });
  // A file that fails to load may be of a build that the server no longer has.
  addEventListener("error", () => check(true), { capture: true });
}

/** Once the first page is drawn, since it downloads all the others. Plain HTTP has no workers. */
export function startWorker() {
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  navigator.serviceWorker?.register(policy?.createScriptURL("") ?? WORKER).catch(() => {});
}

/** @param {boolean} [isBroken] */
async function check(isBroken) {
  if (!navigator.onLine) return;
  checkedAt = Date.now();
  const shell = await fetch(withBase("/")).then(
    (reply) => (reply.ok ? reply.text() : ""),
    () => "",
  );
  if (!shell.includes('id="league"')) return; // it is not the league's, or the database is away
  const settings = document.getElementById("league")?.textContent;
  const isSameBuild = shell.includes(FILES);
  if (isSameBuild && settings && shell.includes(settings)) return;
  followLinksAfresh();
  if (!isSameBuild && !isBroken) await waitForNewWorker().catch(() => {});
  // Unsent steps are saved, but a half-filled form is not.
  const isIdle = !isInUse || (currentPath() === "/" && !document.querySelector("dialog"));
  if (isIdle || (isBroken && !isSameBuild)) location.reload();
}

/** Chromium can lose a page that loads while one worker is replacing another. */
async function waitForNewWorker() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const next = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (next && next.state !== "activated" && next.state !== "redundant") {
    // A request that wakes the old worker as it stops leaves the new one waiting.
    if (next.state === "installed") setTimeout(() => next.postMessage("take over"), TAKEOVER_MS);
    await new Promise((resolve) => next.addEventListener("statechange", resolve, { once: true }));
  }
}
