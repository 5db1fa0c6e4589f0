import { h, icon } from "../core/dom.js";

/**
 * An exercise's message under the table.
 * @param {"right" | "wrong" | false} outcome False while there is nothing to judge.
 * @param {Child} title
 * @param {Child} [detail]
 * @param {Child} [action]
 */
export function verdict(outcome, title, detail, action) {
  const words = h("p", "words", h("strong", {}, title), detail && h("span", {}, detail));
  const mark = outcome && icon(outcome === "right" ? "check" : "close");
  return h("div", `prompt exercise ${outcome || ""}`, mark, words, action);
}
