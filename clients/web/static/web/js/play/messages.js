/** The line under the table: a refusal, the state of the connection, a dead end, a hint or a tip. */

/** @import {Session} from "./session.js" */
import { formatMoment } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { lookUp, t } from "../core/i18n.js";
import { STOCK } from "../table/layouts/keys.js";
import { button } from "../ui/controls.js";
import { rulesetBlurb } from "../ui/words.js";
import { tipsFor } from "./help.js";
import { isAtRisk } from "./saved.js";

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

/** @param {Api.Attempt} attempt A round shows its own clock. */
export const deadlineText = ({ ranked, event, closes_at }) =>
  ranked && !event && closes_at ? t("away.deadline", { when: formatMoment(closes_at) }) : "";

/** @param {Session} session While the league is out of reach. */
export function awayMessage({ saved, attempt, view }) {
  if (isAtRisk(saved)) return warning(t("away.storeFull"));
  if (view.awaitsCard && !saved.ending) return warning(t("away.card"));
  const state = saved.ending
    ? t("away.finish", { score: saved.ending.score })
    : t(navigator.onLine ? "away.unreachable" : "away.offline");
  return warning(`${state} ${deadlineText(attempt)}`);
}

/** @param {() => unknown} decide */
export const undecidedMessage = (decide) =>
  h("div", "prompt caution", t("refused"), button(t("refused.decide"), decide, { kind: "small" }));

/** @param {Session} session @param {Api.Ruleset} ruleset */
export function tip({ view: { moves }, attempt: { number } }, { id, game, shuffles_play_well }) {
  if (!moves.length && number && !shuffles_play_well) return h("p", "prompt", t("game.shortDeal"));
  const tips = [rulesetBlurb(id), ...tipsFor(game, id)];
  const text = moves.length
    ? tips[Math.floor(moves.length / MOVES_PER_TIP) % tips.length]
    : `${rulesetBlurb(id)} ${lookUp(`game.begin.${game}`) ?? ""}`;
  return h("p", { class: "tip", "aria-hidden": moves.length > 0 }, text);
}

/**
 * @param {Session} session
 * @param {{undo: HTMLElement, finish: HTMLElement}} tools
 * @param {boolean} wantsHint
 */
export function deadEnd(
  { view: { score, canUndo }, attempt: { par } },
  { undo, finish },
  wantsHint,
) {
  const isAtPar = par !== null && score <= par;
  const actions = [
    canUndo && !isAtPar && button(t("game.undo"), () => undo.click(), { kind: "small" }),
    button(t("game.finish"), () => finish.click(), { kind: "small primary" }),
  ];
  const title = h(
    "strong",
    {},
    t(wantsHint ? "hint.deadEnd" : isAtPar ? "game.atPar" : "game.stuck"),
  );
  return h("div", "prompt dead-end", title, h("div", "actions", actions));
}
