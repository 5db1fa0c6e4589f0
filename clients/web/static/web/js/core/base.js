/**
 * The league may live under a path, such as `/liga`. The client's addresses are written without it.
 * It is added where links are built, and where the router and requests use them.
 */

const { protocol, pathname } = new URL(import.meta.url);
/** Empty for a league at the root of its host. */
export const BASE = protocol === "file:" ? "" : pathname.slice(0, pathname.lastIndexOf("/static/"));

/** @param {string} address One that is not the league's own, such as `#top`, is left alone. */
export const withBase = (address) => (/^\/(?!\/)/.test(address) ? BASE + address : address);

/** In place of `location.pathname`. */
// eslint-disable-next-line no-restricted-properties
export const currentPath = () => location.pathname.slice(BASE.length);

/** A link for other people, who may not reach the league as this page did. @param {string} path */
export const publicUrl = (path) =>
  document.querySelector("link[rel=home]")?.getAttribute("href")?.replace(/\/$/, "") + path;

/** For storage, locks and channels, which every league on a host shares. @param {string} name */
export const scoped = (name) => (BASE ? `patience${BASE}:${name}` : `patience.${name}`);
