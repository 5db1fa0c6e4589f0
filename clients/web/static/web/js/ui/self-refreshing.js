import { h, update } from "../core/dom.js";
import { refreshOnChange } from "../core/live.js";
import { keepFresh } from "../core/waiting.js";

const REFRESH_MS = 5000;

/**
 * An element that is drawn again whenever the reply changes, until its page is left.
 * @template Reply
 * @param {() => Promise<Reply>} fetch
 * @param {(reply: Reply) => import("../core/dom.js").Child} draw
 * @param {AbortSignal} signal
 * @param {string[]} topics Those that announce a change. Without any, it asks now and then.
 */
export async function selfRefreshing(fetch, draw, signal, ...topics) {
  const element = h("div", "stack");
  const refresh = async () => update(element, draw(await fetch()));
  await refresh();
  for (const topic of topics) refreshOnChange(topic, refresh, signal);
  if (!topics.length) keepFresh(refresh, REFRESH_MS, signal);
  return element;
}
