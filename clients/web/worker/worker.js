/**
 * Opens the app with no network, and shows notifications.
 *
 * It keeps two things, both the same for everyone: the page's shell, and the files of its build.
 * Every other request goes to the network as if there were no worker.
 */

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL(worker.registration.scope).pathname;
const PAGES = new RegExp(BUILD.pages);
/** Other sites may share the origin, and so its caches. A build's cache is named for its files. */
const CACHE_PREFIX = `patience ${ROOT} `;
const CACHE = CACHE_PREFIX + BUILD.files;
const ANY_BUILD = new RegExp(`^${BUILD.files.replace(/\w+\/$/, "\\w+/")}(?=web/)`);
/** On a quick network the server answers first, and the page need not correct itself. */
const HEAD_START_MS = 50;
/** A new worker waits this long after a page opens. Chromium can lose a request as they change. */
const LOADING_MS = 2000;

/** @typedef {Record<string, [type: string, text: string]>} Bundle */

/** @type {Map<string, Promise<Bundle | undefined>>} */
const bundles = new Map();
/** @type {Promise<Response> | null} */
let asking = null;
/** @type {Response | null} The server's last, even if it is of a build that is not saved yet. */
let latestShell = null;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting()); // from `upgrades.js`

worker.addEventListener("fetch", (event) => {
  const { method, destination, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (method !== "GET" || origin !== location.origin) return;
  const files = pathname.match(ANY_BUILD)?.[0];
  if (files) event.respondWith(file(files, pathname).then((own) => own ?? fetch(event.request)));
  else if (destination === "document" && PAGES.test(pathname.slice(ROOT.length)))
    event.respondWith(openPage(event));
  else if (!destination && pathname === ROOT) event.respondWith(askForShell()); // from `upgrades.js`
});

worker.addEventListener("push", (event) => {
  const { title, path, ...words } = event.data?.json() ?? {};
  const options = { ...words, icon: `${BUILD.files}web/icon.png`, data: ROOT + path.slice(1) };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function install() {
  const [bundle, shell] = await Promise.all([fetch(BUILD.bundle), fetchShell()]);
  if (!bundle.ok || !(await isWorthSaving(shell))) throw new Error("The league is not ready.");
  const cache = await caches.open(CACHE);
  await cache.put(BUILD.files, bundle);
  await cache.put(ROOT, shell);
  await worker.skipWaiting(); // an installed app may never be closed
}

/** The build before this one stays, for pages that are still open. */
async function activate() {
  const others = (await caches.keys()).filter((each) => each.startsWith(CACHE_PREFIX));
  const unused = others.filter((each) => each !== CACHE).slice(0, -1);
  await Promise.all(unused.map((each) => caches.delete(each)));
  await worker.clients.claim();
}

/** @param {string} files Those of which build. @param {string} path */
async function file(files, path) {
  if (!bundles.has(files)) {
    const saved = caches.match(files, { cacheName: CACHE_PREFIX + files });
    bundles.set(
      files,
      saved.then((bundle) => bundle?.json()).catch(() => {}),
    );
  }
  const found = (await bundles.get(files))?.[path];
  return found && new Response(found[1], { headers: { "Content-Type": found[0] } });
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const fresh = askForShell();
  event.waitUntil(fresh.catch(() => {}));
  event.waitUntil(new Promise((resolve) => setTimeout(resolve, LOADING_MS)));
  const saved = await savedShell();
  const known = new Promise((resolve) => {
    if (saved) setTimeout(() => resolve(latestShell?.clone() ?? saved), HEAD_START_MS);
  });
  return Promise.race([fresh, known]).catch(
    async () => (await savedShell()) ?? fetch(event.request),
  );
}

const savedShell = () => caches.match(ROOT, { cacheName: CACHE }).catch(() => {});
const fetchShell = () => fetch(ROOT, { redirect: "manual", signal: AbortSignal.timeout(30_000) });

/** The server's shell. A page that has just opened shares the request made for it. */
async function askForShell() {
  asking ??= refreshShell().finally(() => (asking = null));
  return (await asking).clone();
}

async function refreshShell() {
  const shell = await fetchShell();
  if (shell.status >= 500) throw new Error("The league is away.");
  const cache = await caches.open(CACHE);
  if (!shell.ok) {
    // It has moved, or a proxy wants a sign-in. A saved page would hide that for ever.
    latestShell = null;
    await cache.delete(ROOT);
    throw new Error("The league is not here.");
  }
  const html = await shell.clone().text();
  if (hasLeague(html)) latestShell = shell;
  if (!html.includes(BUILD.files)) worker.registration.update().catch(() => {});
  else if (hasLeague(html)) await cache.put(ROOT, shell.clone()).catch(() => {}); // it may be full
  return shell;
}

/** @param {Response} shell */
async function isWorthSaving(shell) {
  const html = await shell.clone().text();
  return shell.ok && html.includes(BUILD.files) && hasLeague(html);
}

/** @param {string} html While the database is away, it comes without the league's settings. */
const hasLeague = (html) => html.includes('id="league"');

/** @param {string} path */
async function show(path) {
  const windows = await worker.clients.matchAll({ type: "window" });
  const there = windows.find(({ url }) => new URL(url).pathname === path);
  return there ? there.focus() : worker.clients.openWindow(path);
}
