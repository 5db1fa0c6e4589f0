/** Turns the address into a page, and links into changes of address. */

import { BASE, currentPath, IS_FRAMED, PAGES_BASE } from "./base.js";
import { isRepeatClick } from "./dom.js";
import { ApiError, codeOf, withQuery } from "./http.js";
import { league } from "./league.js";
import { Visit } from "./visit.js";

const RETRY_MS = 3000;

/**
 * @typedef {object} View
 * @property {string} title
 * @property {Child} content
 * @property {"narrow" | "wide" | "table" | "screen"} [shape] The last two fill the window.
 * @property {string} [stage] When a redraw changes it, the page begins again at its heading.
 * @property {string} [address] Takes the place of the one that was asked for.
 * @property {Element | null} [reveal] Scrolled into view when the page opens.
 */
/**
 * @typedef {object} Place Where the visitor was on a page when they left it.
 * @property {number} scroll
 * @property {string | null} link The address of the link that had the focus.
 */
/** @typedef {(visit: Visit) => Promise<View | {redirect: string}>} Page */
/** @typedef {Record<string, () => Promise<Page>>} Routes */
/**
 * @typedef {object} Frame
 * @property {() => void} loading
 * @property {() => Promise<Page | null> | null} standIn Shown in place of the page that was asked for.
 * @property {(view: View, inPlace: boolean, place?: Place) => void} show
 * @property {(view: View) => void} update Changes the view that is shown into this one.
 * @property {(error: unknown, signal: AbortSignal) => View} explain
 */

/** @type {Routes} */
let routes;
/** @type {Frame} */
let frame;
let leaving = new AbortController();
/** @type {Visit} */
let current;
let isOutdated = false;

/** @param {Routes} allRoutes @param {Frame} pageFrame */
export function startRouter(allRoutes, pageFrame) {
  [routes, frame] = [allRoutes, pageFrame];
  history.scrollRestoration = "manual"; // the browser would scroll before the page is drawn
  addEventListener("popstate", () => open(false));
  addEventListener("click", followLink);
  return reopen();
}

/**
 * @param {string} address
 * @param {{replace?: boolean, inPlace?: boolean}} [how] In place: keep the scroll and the focus.
 */
export function go(address, { replace = false, inPlace = false } = {}) {
  // A frame leaves the Back button to the site around it.
  if (replace || IS_FRAMED) history.replaceState({ from: cameFrom() }, "", PAGES_BASE + address);
  else {
    const place = { scroll: scrollY, link: document.activeElement?.getAttribute("href") ?? null };
    history.replaceState({ ...history.state, place }, "");
    history.pushState({ from: currentAddress() }, "", PAGES_BASE + address);
  }
  return open(inPlace);
}

/** The same page, with other choices. @param {Query} query */
export const setQuery = (query) =>
  go(withQuery(currentPath(), query), { replace: true, inPlace: true });

/** Run the page again now, as after an action that changed what it shows. */
export const redraw = () => (current.isLive ? current.run() : reopen());

/** Begin the visit again, with nothing kept, as for another player or language. */
export const reopen = () => open(true);

/** Leave the next link to the browser, which then loads the app anew. In a frame it could not. */
export const followLinksAfresh = () => (isOutdated = !IS_FRAMED);

export const currentAddress = () => currentPath() + location.search + location.hash;

/**
 * Change the address of the page that is shown, without drawing it again.
 * @param {string} address
 */
export const setAddress = (address) =>
  history.replaceState(history.state, "", PAGES_BASE + address);

/** @returns {string | undefined} The page of ours that Back leads to. */
export const cameFrom = () => history.state?.from;

/** @param {boolean} inPlace @returns {Promise<void>} */
function open(inPlace) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const visit = new Visit(draw, signal);
  /** @type {View | undefined} */
  let shown;
  let runs = 0;

  async function draw() {
    const run = ++runs;
    const isOvertaken = () => signal.aborted || run !== runs;
    let view;
    try {
      view = await build(visit);
    } catch (error) {
      if (isOvertaken()) return;
      // The token is forgotten by now, and most pages need none.
      if (codeOf(error) === "invalid_token") return open(inPlace);
      if (codeOf(error) === "members_only" && league.reading !== "members") {
        Object.assign(league, { joining: "invitation", reading: "members" }); // since this page loaded
        return open(inPlace);
      }
      if (error instanceof ApiError && error.isTransient && visit.isLive) {
        visit.redrawIn(Math.max(RETRY_MS, error.retryAfter * 1000));
        if (shown) return;
      }
      view = { ...frame.explain(error, signal), stage: "trouble" };
    }
    if (isOvertaken()) return;
    if ("redirect" in view) return go(view.redirect, { replace: true });
    if (view.address) setAddress(view.address);
    if (!shown) frame.show(view, inPlace, history.state?.place);
    else if (view.stage !== shown.stage) frame.show(view, false);
    else frame.update(view);
    shown = view;
  }

  current = visit;
  frame.loading();
  return visit.run();
}

/** @param {Visit} visit */
async function build(visit) {
  const standIn = await frame.standIn();
  if (standIn) return standIn(visit);
  for (const [pattern, load] of Object.entries(routes)) {
    const found = currentPath().match(`^${pattern.replace(/:(\w+)/g, parameter)}$`);
    if (!found) continue;
    visit.params = found.groups ?? {};
    return (await load())(visit);
  }
  throw new ApiError({ code: "not_found", status: 404 });
}

/** @param {string} _ @param {string} name */
const parameter = (_, name) => `(?<${name}>${name === "number" ? "\\d" : "[\\w-]"}+)`;

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const href = link?.getAttribute("href") ?? "";
  const address = href.startsWith(BASE) ? href.slice(BASE.length) : "";
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (isOutdated || wantsNewTab || !address.startsWith("/") || address.startsWith("/api/")) return;
  event.preventDefault();
  // Arrows that step through days or months are meant to be pressed quickly.
  const inPlace = link?.hasAttribute("data-in-place");
  if (inPlace || !isRepeatClick(event)) go(address, { inPlace });
}
