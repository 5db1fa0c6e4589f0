/** The frame of a game or a tutorial: the table, and what stands beside or around it. */

/** @import {Child} from "../core/dom.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { iconLink } from "../ui/controls.js";

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {Child} parts.subtitle
 * @param {string} parts.back Where the way out leads.
 * @param {Child} [parts.help]
 * @param {Child} parts.score
 * @param {Child} parts.table
 * @param {Child} parts.rest
 */
export function playScreen({ title, subtitle, back, help, score, table, rest }) {
  const words = h("div", {}, h("h1", {}, title), h("p", "muted", subtitle));
  const head = h("div", "play-head", iconLink(t("back"), "previous", back), words, help);
  return h("div", "play", head, score, h("div", "felt", table), h("div", "play-side", rest));
}
