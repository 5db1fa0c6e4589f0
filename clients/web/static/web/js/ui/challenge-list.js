/** A challenge as the visitor stands with it: not begun, under way or played. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { dealFacts, linkRow, scoreChip } from "./components.js";
import { dealName, placeText, rulesetName } from "./words.js";

/** @typedef {{results: Api.Result[], games: Api.AttemptSummary[]}} Mine */

/** @param {string} date @returns {Promise<Mine>} */
export async function myGamesOn(date) {
  const [results, games] = await Promise.all([api.myResults(date, date), api.gamesUnderWay()]);
  return { results, games };
}

/** @param {Api.Challenge} challenge @param {Mine} mine */
export function progressOn(challenge, { results, games }) {
  const result = results.find((each) => each.challenge === challenge.id);
  const game = games.find((each) => each.challenge === challenge.id);
  if (result) return { result, href: `/result/${result.id}`, action: t("seeResult") };
  if (game) return { game, href: `/game/${game.id}`, action: t("continue") };
  return { href: `/play/${challenge.id}`, action: t("play") };
}

/**
 * A title given by staff, or the news that the day does not count.
 * @param {Api.Challenge} challenge
 */
export const challengeNote = (challenge) =>
  challenge.void ? t("challenge.void") : challenge.title;

/** @param {Api.Result} result */
export const standing = (result) =>
  h("span", "standing", h("span", "muted", placeText(result)), scoreChip(result));

/** @param {Api.Challenge} challenge @param {Mine} mine @param {string} [blurb] */
export function challengeRow(challenge, mine, blurb) {
  const { result, href, action } = progressOn(challenge, mine);
  const note = challengeNote(challenge) || blurb;
  const detail = [note && h("span", "blurb", note), dealFacts(challenge)];
  const end = result ? standing(result) : h("span", "button small", action);
  return linkRow(href, rulesetName(challenge.ruleset), detail, end);
}

/** @param {Api.AttemptSummary} game */
export function gameRow(game) {
  const detail = `${dealName(game)} · ${t("moves", { n: game.moves.length })}`;
  const end = h("span", "button small", t("continue"));
  return linkRow(`/game/${game.id}`, rulesetName(game.ruleset), detail, end);
}
