/** Phrases that many pages share. */

import { formatDay } from "../core/dates.js";
import { ApiError } from "../core/http.js";
import { lookUp, t } from "../core/i18n.js";
import { ownName } from "../core/league.js";

export const leagueName = () => ownName() ?? t("brand");

/** @param {string} id */
export const rulesetName = (id) => lookUp(`ruleset.${id}`) ?? id;

/** @param {string} id */
export const rulesetBlurb = (id) => lookUp(`blurb.${id}`) ?? "";

/** @param {Api.DealFacts} deal */
export function parLabel(deal) {
  if (deal.par_uses_hindsight) return t("par.hindsight");
  return t(deal.par === null || deal.par_proven ? "par" : "par.bestKnown");
}

/** @param {Api.DealFacts} deal */
export function parText(deal) {
  const par = deal.par ?? "…";
  return deal.par_uses_hindsight ? t("par.hindsightOf", { par }) : `${parLabel(deal)} ${par}`;
}

/**
 * Every game whose rules this client can state has one.
 * @param {string} game
 */
export const hasTutorial = (game) => Boolean(lookUp(`rules.${game}`));

/**
 * "Easy" would promise a win, so a deal that has none says only that.
 * @param {Api.DealFacts} deal
 */
export function difficultyWords({ difficulty, winnable }) {
  const unwinnable = winnable === false && t("deal.unwinnable");
  const isShown = difficulty && !(unwinnable && difficulty === "easy");
  return { level: isShown && t(`difficulty.${difficulty}`), unwinnable };
}

/**
 * @param {{date: string | null, daily_date?: string | null, number: number | null,
 *   round?: number | null, start_ply?: number}} game
 * @returns {string}
 */
export function dealName({ daily_date, number, round, start_ply, ...game }) {
  const date = game.date ?? daily_date ?? null;
  if (start_ply) {
    const from = t("deal.fromMove", { move: start_ply + 1 });
    return date || number ? `${dealName({ date, number })} · ${from}` : from;
  }
  if (round) return t("event.round", { n: round });
  if (date) return formatDay(date, "short");
  return number ? t("deal.numbered", { number: `${number}` }) : t("deal.practice");
}

/**
 * How far above par, or null while par is not known.
 * @param {Api.Result} result
 */
export const overPar = ({ score, par }) => (par === null ? null : Math.max(0, score - par));

/** @param {Api.Result} result */
export function placeText({ status, rank, players, ranked }) {
  if (rank && players) return t("result.place", { rank, players });
  return t(status === "verified" && !ranked ? "status.practice" : `status.${status}`);
}

/** @param {unknown} error */
export function errorText(error) {
  if (!(error instanceof ApiError)) return t(navigator.onLine ? "error.unknown" : "error.offline");
  return lookUp(`error.${error.code}`, { n: error.retryAfter }) ?? error.message;
}
