/** This browser's subscription to notifications, which is one player's and ends when they leave. */

import { scoped, withBase } from "../core/base.js";
import { request } from "../core/http.js";
import { isSharedComputer, me } from "../core/identity.js";
import { load, save } from "../core/storage.js";

const PATH = "/me/push";
const WORKER_MS = 30_000;
const RECHECK_MS = 200;

/** @typedef {{kinds: string[], hour: number}} Wishes */

/** @returns {Promise<Api.Push>} */
export const pushState = () => request("GET", PATH);

/** @param {Wishes} wishes With no kinds, it ends the subscription. */
export const wishFor = (wishes) =>
  inTurn(async () => {
    if (wishes.kinds.length) return subscribe(wishes, await pushState());
    await request("DELETE", PATH);
    return unsubscribe();
  });

/** Follow a change of player, language or time zone, or a push service's change of address. */
export const keepSubscription = () =>
  inTurn(async () => {
    const saved = load("push");
    if (!saved) return;
    const mayKeep = Notification.permission === "granted" && !isSharedComputer();
    if (mayKeep && saved.player === me()?.id) return subscribe(saved.wishes, await pushState());
    return unsubscribe();
  });

/** @param {() => Promise<unknown>} work */
const inTurn = (work) => navigator.locks.request(scoped("push"), work);

/** @param {Wishes} wishes @param {Api.Push} state */
async function subscribe(wishes, { public_key, subscription: known }) {
  const player = me()?.id;
  const { pushManager } = await activeWorker();
  const old = await pushManager.getSubscription();
  // One that the league does not know has ended, or was made for another of its keys.
  if (old?.endpoint !== known?.endpoint) await old?.unsubscribe();
  const own = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: public_key,
  });
  const wanted = {
    ...wishes,
    endpoint: own.endpoint,
    language: document.documentElement.lang,
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const had = new Map(Object.entries(known ?? {}));
  if (player !== me()?.id) return unsubscribe();
  if (Object.entries(wanted).some(([name, value]) => `${value}` !== `${had.get(name)}`))
    await request("PUT", PATH, { ...wanted, keys: own.toJSON().keys });
  return save("push", { player, wishes });
}

/** Until this league has a worker, the browser offers that of the site above it. */
async function ownWorker() {
  const found = await navigator.serviceWorker.getRegistration();
  return found && new URL(found.scope).pathname === withBase("/") ? found : null;
}

async function activeWorker() {
  for (let waited = 0; waited < WORKER_MS; waited += RECHECK_MS) {
    const own = await ownWorker();
    if (own?.active) return own;
    await new Promise((resolve) => setTimeout(resolve, RECHECK_MS));
  }
  throw new Error("The service worker did not start.");
}

/** It needs no word from the league, so it works for one who signs out offline. */
async function unsubscribe() {
  const registration = await ownWorker();
  registration?.getNotifications().then((shown) => shown.forEach((each) => each.close()));
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  save("push", null);
}
