/** The rules, the advice and the keys, as the rules page and a game's help both show them. */

/** @import {Game} from "../core/shapes.js" */
import { h } from "../core/dom.js";
import { listOf, t } from "../core/i18n.js";

const KEYS = /** @type {const} */ ([
  ["← ↑ ↓ →", "arrows"],
  ["Enter", "enter"],
  ["N", "next"],
  ["Esc", "escape"],
  ["D", "deal"],
  ["Z", "undo"],
  ["Y", "redo"],
  ["H", "hint"],
  ["F", "finish"],
]);

/** @param {Game} game */
export const rulesOf = (game) => listOf(`rules.${game}`).map((text) => h("p", {}, text));

/** @param {Game} game */
export const tipsFor = (game) => listOf(`advice.${game}`);

/** @param {Game} game */
export const adviceOn = (game) =>
  h(
    "ul",
    "advice",
    tipsFor(game).map((text) => h("li", {}, text)),
  );

/** @param {(string | false)[]} [without] */
export function keyList(without = []) {
  const keys = KEYS.filter(([, name]) => !without.includes(name));
  return h(
    "dl",
    "keys",
    keys.map(([key, name]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, t(`key.${name}`))]),
  );
}
