/**
 * The league may live under a path, such as `/liga`. The client's addresses are written without it.
 * It is added where links are built, and where the router and requests use them.
 */

const { protocol, pathname } = new URL(import.meta.url);
/** Empty for a league at the root of its host. */
export const BASE = protocol === "file:" ? "" : pathname.slice(0, pathname.lastIndexOf("/static/"));

/** @param {string} address One that is not the league's own, such as `#top`, is left alone. */
export const withBase = (address) => (/^\/(?!\/)/.test(address) ? BASE + address : address);

/** Whether this is the app in another site's page. See `framed/`. */
export const IS_FRAMED = Boolean(globalThis.document?.body?.classList.contains("framed"));
export const FRAME_OPTIONS = new URLSearchParams(IS_FRAMED ? window.name : "");
/** That site says who is playing, so the frame shares no storage or cookie with our own pages. */
export const IS_VOUCHED = FRAME_OPTIONS.has("vouches");

/** Before each page's address. Only those under `/embed/play` may be framed. */
export const PAGES_BASE = IS_FRAMED ? `${BASE}/embed/play` : BASE;

/** In place of `location.pathname`. */
// eslint-disable-next-line no-restricted-properties
export const currentPath = () => location.pathname.slice(PAGES_BASE.length);

/** A link for other people, who may not reach the league as this page did. @param {string} path */
export const publicUrl = (path) =>
  document.querySelector("link[rel=home]")?.getAttribute("href")?.replace(/\/$/, "") + path;

/** For storage, locks and channels, which every league on a host shares. @param {string} name */
export const scoped = (name) =>
  (BASE ? `patience${BASE}:` : "patience.") + (IS_VOUCHED ? "vouched:" : "") + name;
