/** The frame of a game or a tutorial: the table, and what stands beside or around it. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { iconLink } from "../ui/controls.js";

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {Child} parts.subtitle
 * @param {string | HTMLElement} parts.back Where the way out leads, or a button in its place.
 * @param {Child} [parts.help]
 * @param {Child} parts.score
 * @param {Child} [parts.rivals]
 * @param {Child} parts.table
 * @param {Child} parts.rest
 */
export function playScreen({ title, subtitle, back, help, score, rivals, table, rest }) {
  const words = h("div", {}, h("h1", {}, title), h("p", "muted", subtitle));
  const exit = typeof back === "string" ? iconLink(t("back"), "previous", back) : back;
  const head = h("div", "play-head", exit, words, help);
  const kind = rivals ? "play with-rivals" : "play";
  return h("div", kind, head, score, rivals, h("div", "felt", table), h("div", "play-side", rest));
}
