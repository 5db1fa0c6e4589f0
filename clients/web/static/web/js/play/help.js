/** The rules, the advice and the keys, as the rules page and a game's help both show them. */

/** @import {Key} from "../core/i18n.js" */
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

/**
 * A ruleset that departs from its game's rules has texts of its own.
 * @param {"rules" | "advice"} kind
 * @param {Api.Game} game
 * @param {string} ruleset
 */
function textsOf(kind, game, ruleset) {
  const [own, ordinary] = /** @type {Key[]} */ ([`${kind}.${ruleset}`, `${kind}.${game}`]);
  return listOf(own) ?? listOf(ordinary) ?? [];
}

/** @param {Api.Game} game @param {string} [ruleset] */
export const rulesOf = (game, ruleset = game) =>
  textsOf("rules", game, ruleset).map((text) => h("p", {}, text));

/** @param {Api.Game} game @param {string} ruleset */
export const tipsFor = (game, ruleset) => textsOf("advice", game, ruleset);

/** @param {Api.Game} game @param {string} [ruleset] */
export const adviceOn = (game, ruleset = game) =>
  h(
    "ul",
    "advice",
    tipsFor(game, ruleset).map((text) => h("li", {}, text)),
  );

/**
 * @param {(string | false)[]} [without]
 * @param {Record<string, {label: string}>} [tools] Those that have taken over an ordinary one's key.
 */
export function keyList(without = [], tools = {}) {
  const keys = KEYS.filter(([, name]) => !without.includes(name));
  return h(
    "dl",
    "keys",
    keys.map(([key, name]) => [
      h("dt", {}, h("kbd", {}, key)),
      h("dd", {}, tools[name]?.label ?? t(`key.${name}`)),
    ]),
  );
}
