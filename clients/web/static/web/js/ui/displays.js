/** Pages for a room to read: on a projector, or printed and pinned up. */

import { serverNow } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { actionRow, joinFacts, pageHead } from "./components.js";
import { button, linkButton } from "./controls.js";

export const SHEET_ROWS = 1000;

/** @typedef {[label: string, href: string]} WayBack */

/** @param {string} name @param {WayBack} back @param {Child[]} parts @returns {View} */
export function screenView(name, back, ...parts) {
  const fullScreen = () => document.documentElement.requestFullscreen();
  const actions = actionRow(
    document.fullscreenEnabled && button(t("screen.full"), fullScreen, { kind: "small" }),
    linkButton(...back, { kind: "small" }),
  );
  const head = h("div", "spread", h("h1", {}, h("bdi", {}, name)), actions);
  return { title: name, content: h("div", "screen stack felt", head, ...parts), shape: "screen" };
}

/**
 * Which of several things that take turns is to be shown. The page is redrawn for the next.
 * @param {Visit} visit
 * @param {number} count
 * @param {number} ms
 */
export function whoseTurn({ redrawAt }, count, ms) {
  if (count < 2) return 0;
  const turn = Math.floor(serverNow() / ms);
  redrawAt((turn + 1) * ms);
  return turn % count;
}

/** @param {string} kind */
export const printButton = (kind) => button(t("sheet.print"), () => print(), { kind });

/** @param {string} name @param {unknown[]} facts @param {WayBack} back @param {Child[]} parts */
export function sheetView(name, facts, back, ...parts) {
  const actions = actionRow(printButton("primary"), linkButton(...back));
  const head = pageHead(h("bdi", {}, name), joinFacts(...facts), actions);
  const sheet = h("section", "panel stack sheet", ...parts);
  return { title: `${t("sheet")} · ${name}`, content: [head, sheet] };
}
