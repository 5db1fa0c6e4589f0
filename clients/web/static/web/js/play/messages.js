/** The line under the table: a refusal, the state of the connection, a dead end, a hint or a tip. */

/** @import {Ruleset} from "../core/shapes.js" */
/** @import {Session} from "./session.js" */
import { fill, h } from "../core/dom.js";
import { lookUp, t } from "../core/i18n.js";
import { STOCK } from "../table/layouts/keys.js";
import { button } from "../ui/controls.js";
import { rulesetBlurb } from "../ui/words.js";
import { tipsFor } from "./help.js";

const MOVES_PER_TIP = 10;

export function messageLine() {
  const element = h("div", { class: "message", "aria-live": "polite" });
  /** @type {Node | null} A copy, since pressing a button changes the one on the page. */
  let shown = null;

  /**
   * Drawn again only when it differs, or a screen reader would say it after every move.
   * @param {HTMLElement} message
   */
  function show(message) {
    if (message.isEqualNode(shown)) return;
    shown = message.cloneNode(true);
    fill(element, message);
  }

  return { element, show };
}

/** @param {string} text */
const warning = (text) => h("p", "prompt caution", text);

/** @param {NonNullable<Session["refusal"]>} refusal */
export const refusalText = ({ reason, key }) =>
  t(reason === "noMove" && key === STOCK ? "refusal.noDeal" : `refusal.${reason}`);

/**
 * Hidden from screen readers, which are told each time that the card shakes.
 * @param {string} text
 */
export const refusalMessage = (text) =>
  h("p", { class: "prompt caution", "aria-hidden": true }, text);

/** @param {Session} session */
export function delayMessage({ isOutdated, isOver, finalScore }) {
  if (isOutdated) return warning(t("delay.outdated"));
  if (isOver) return warning(t("delay.finish", { score: finalScore }));
  return warning(t(navigator.onLine ? "unreachable" : "offline"));
}

/** @param {Session} session @param {Ruleset} ruleset */
export function tip({ view: { moves }, attempt: { number } }, { id, game, shuffles_play_well }) {
  if (!moves.length && number && !shuffles_play_well) return h("p", "prompt", t("game.shortDeal"));
  const tips = [rulesetBlurb(id), ...tipsFor(game, id)];
  const text = moves.length
    ? tips[Math.floor(moves.length / MOVES_PER_TIP) % tips.length]
    : `${rulesetBlurb(id)} ${lookUp(`game.begin.${game}`) ?? ""}`;
  return h("p", { class: "tip", "aria-hidden": moves.length > 0 }, text);
}

/** @param {Session} session @param {{undo: HTMLElement, finish: HTMLElement}} tools */
export function deadEnd({ view: { score, can_undo }, attempt: { par } }, { undo, finish }) {
  const isAtPar = par !== null && score <= par;
  const actions = [
    can_undo && !isAtPar && button(t("game.undo"), () => undo.click(), { kind: "small" }),
    button(t("game.finish"), () => finish.click(), { kind: "small primary" }),
  ];
  const title = h("strong", {}, t(isAtPar ? "game.atPar" : "game.stuck"));
  return h("div", "prompt dead-end", title, h("div", "actions", actions));
}
