import { fill, h } from "../core/dom.js";
import { keepFresh } from "../core/waiting.js";

const REFRESH_MS = 5000;

/**
 * An element that is drawn again whenever the reply changes, until its page is left.
 * @template Reply
 * @param {() => Promise<Reply>} fetch
 * @param {(reply: Reply) => import("../core/dom.js").Child} draw
 * @param {AbortSignal} signal
 */
export async function selfRefreshing(fetch, draw, signal) {
  const element = h("div", "stack");
  let shown = "";
  async function refresh() {
    const reply = await fetch();
    if (JSON.stringify(reply) !== shown) fill(element, draw(reply));
    shown = JSON.stringify(reply);
  }
  await refresh();
  keepFresh(refresh, REFRESH_MS, signal);
  return element;
}
