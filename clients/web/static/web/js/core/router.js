/** Turns the address into a page, and links into changes of address. */

import { codeOf } from "./http.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params From the path.
 * @property {Record<string, string | undefined>} query
 * @property {AbortSignal} signal Aborts when the page is left.
 */
/**
 * @typedef {object} View
 * @property {string} title
 * @property {import("./dom.js").Child} content
 * @property {"narrow" | "wide" | "table"} [shape] A table fills the window.
 * @property {string} [address] Takes the place of the one that was asked for.
 */
/** @typedef {(visit: Visit) => Promise<View | {redirect: string}>} Page */
/** @typedef {Record<string, () => Promise<Page>>} Routes */
/**
 * @typedef {object} Frame
 * @property {() => void} loading
 * @property {(view: View, inPlace: boolean) => void} show
 * @property {(error: unknown, signal: AbortSignal) => View} explain
 */

/** @type {Routes} */
let routes;
/** @type {Frame} */
let frame;
let leaving = new AbortController();

/** @param {Routes} allRoutes @param {Frame} pageFrame */
export function startRouter(allRoutes, pageFrame) {
  [routes, frame] = [allRoutes, pageFrame];
  addEventListener("popstate", () => visit(false));
  addEventListener("click", followLink);
  redraw();
}

/**
 * @param {string} address
 * @param {{replace?: boolean, inPlace?: boolean}} [how] In place: keep the scroll and the focus.
 */
export function go(address, { replace = false, inPlace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  return visit(inPlace);
}

export const redraw = () => visit(true);

/** @param {boolean} inPlace @returns {Promise<void>} */
async function visit(inPlace) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  frame.loading();
  let view;
  try {
    view = await build(signal);
  } catch (error) {
    if (signal.aborted) return;
    // The token is forgotten by now, and most pages need none.
    if (codeOf(error) === "invalid_token") return visit(inPlace);
    view = frame.explain(error, signal);
  }
  if (signal.aborted) return;
  if ("redirect" in view) return go(view.redirect, { replace: true });
  if (view.address) history.replaceState(null, "", view.address);
  frame.show(view, inPlace);
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  for (const [pattern, load] of Object.entries(routes)) {
    const found = location.pathname.match(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}$`);
    if (found) return (await load())({ params: found.groups ?? {}, query, signal });
  }
  return { redirect: "/" };
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const address = link?.getAttribute("href") ?? "";
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (wantsNewTab || !address.startsWith("/") || address.startsWith("/api/")) return;
  event.preventDefault();
  go(address, { inPlace: link?.hasAttribute("data-in-place") });
}
