/** Messages to and from `tag.js`, in the page around this frame. */

import { FRAME_OPTIONS } from "../core/base.js";
import { league } from "../core/league.js";

const origin = FRAME_OPTIONS.get("origin") ?? "";

/** The browser checks this too, unless a proxy has replaced the league's headers. */
export const isListed = origin === window.origin || league.sites.includes(origin);

/** @param {string} type @param {object} [facts] */
export function tellHost(type, facts) {
  if (isListed) parent.postMessage({ type, ...facts }, origin);
}

/** @param {string} type @param {(message: any) => unknown} listener @param {AbortSignal} [signal] */
export function onHostMessage(type, listener, signal) {
  /** @param {MessageEvent} event */
  function receive(event) {
    const isFromHost = isListed && event.source === parent && event.origin === origin;
    if (isFromHost && event.data?.type === type) listener(event.data);
  }
  addEventListener("message", receive, { signal });
}
