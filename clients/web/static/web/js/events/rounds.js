/** An event's rounds, as the visitor stands with each. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { joinFacts, linkRow, panel, rowWords } from "../ui/components.js";
import { hasTutorial, parText, rulesetBlurb, rulesetName } from "../ui/words.js";
import { ordinal, overParText } from "./words.js";

/** @param {Api.LeagueEvent} event */
export const canPlay = ({ status, me, now }) =>
  status === "open" &&
  me !== null &&
  !me.removed &&
  Date.parse(me.closes_at ?? "") > Date.parse(now);

/** @param {Api.LeagueEvent} event @param {number} index */
const hasLapsed = ({ me }, index) => Boolean(me?.lapsed.includes(index + 1));

/**
 * The index of the round under way, or else of the first that can still count. -1 if there is none.
 * @param {Api.LeagueEvent} event
 */
export function nextRound(event) {
  const games = event.me?.games ?? [];
  const underWay = games.findIndex((game) => game && !game.finished);
  return underWay < 0 ? games.findIndex((game, at) => !game && !hasLapsed(event, at)) : underWay;
}

/** @param {Api.LeagueEvent} event @param {number} index */
export function roundAddress({ rounds, me }, index) {
  const game = me?.games[index];
  if (game?.submission) return `/result/${game.submission}`;
  return game ? `/game/${game.attempt}` : `/play/${rounds[index].challenge}`;
}

/** @param {Api.LeagueEvent} event @param {number} index */
export function roundFacts({ rounds }, index) {
  const round = rounds[index];
  const par =
    round.par !== null &&
    parText({ ...round, difficulty: null, winnable: null, par_uses_hindsight: false });
  return joinFacts(t("event.round", { n: index + 1 }), par);
}

/** @param {Api.LeagueEvent} event @param {Api.EventPractice | null} practice */
export function roundsPanel(event, practice) {
  const { rounds, status, me } = event;
  const rows = rounds.map((_, index) => {
    const row = roundRow(event, index);
    row.append(roundLinks(event, index) || "");
    return row;
  });
  return panel(
    t(me && status === "open" ? "event.myRounds" : "event.rounds"),
    status === "closed" && playedLater(practice),
    h("ol", "rows", rows),
  );
}

/** @param {Api.LeagueEvent} event @param {number} index */
function roundRow(event, index) {
  const { ruleset, challenge } = event.rounds[index];
  const game = event.me?.games[index];
  const [title, facts] = [rulesetName(ruleset), roundFacts(event, index)];
  /** @param {Child} end */
  const link = (end) => linkRow(roundAddress(event, index), title, facts, end);
  if (game?.submission) {
    const score = h("span", "chip off-par", h("span", "unseen", `${t("score")} `), game.score);
    const label = event.status === "closed" && h("span", "muted", t("review"));
    return link(h("span", "standing", label, score));
  }
  if ((canPlay(event) && !hasLapsed(event, index)) || (event.status === "closed" && !game))
    return link(h("span", "button small", t(game ? "continue" : "play")));
  const detail = challenge ? facts : `${facts} · ${rulesetBlurb(ruleset)}`;
  return h("li", {}, h("div", "row", rowWords(title, detail)));
}

/** @param {Api.LeagueEvent} event @param {number} index */
function roundLinks({ id, rounds, status, me }, index) {
  const { ruleset, challenge } = rounds[index];
  if (status === "closed") {
    const again = me?.games[index] && h("a", { href: `/play/${challenge}` }, t("result.again"));
    return h("p", "links", h("a", { href: `/solution/${challenge}` }, t("solution")), again);
  }
  const isFirst = rounds.findIndex((round) => round.ruleset === ruleset) === index;
  const learn = h("a", { href: `/tutorial/${ruleset}?event=${id}` }, t("tutorial.start"));
  return !challenge && isFirst && hasTutorial(ruleset) && h("p", "links", learn);
}

/** @param {Api.EventPractice | null} practice */
function playedLater(practice) {
  if (!practice?.moved) return h("p", "muted", t("event.playLater"));
  const { rank, submissions, over_par } = practice;
  const figures = {
    played: submissions.filter(Boolean).length,
    rounds: submissions.length,
    total: overParText(over_par),
  };
  const place = h("strong", {}, t("event.wouldHaveCome", { place: ordinal(rank) }));
  return h("p", "callout", place, " ", t("event.laterFigures", figures));
}
