/** Stepping through somebody's game, or the solver's. */

/** @import {Page, View} from "../core/router.js" */
/** @import {InRound} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cameFrom } from "../core/router.js";
import { consultSolver } from "../play/hints.js";
import { study } from "../review/study.js";
import { replayViewer } from "../review/viewer.js";
import { button, linkButton } from "../ui/controls.js";
import { pageHead, playerLink } from "../ui/components.js";
import { dealName, parText, placeText, rulesetName } from "../ui/words.js";

/** @type {Page} */
export async function replayPage({ params, signal }) {
  const [game, replay] = await Promise.all([
    api.submission(params.submission),
    api.replay(params.submission),
  ]);
  const player = await api.profile(game.player_id);
  const facts = [
    rulesetName(game.ruleset),
    dealName(game),
    `${t("score")} ${game.score}`,
    parText(game),
    placeText(game),
  ];
  const review = study(game, replay, signal);
  review.classList.add("table-first");
  const back = game.event
    ? eventButton(game.event)
    : game.challenge && backButton(t("leaderboard"), `/board/${game.challenge}`);
  return {
    title: t("replay.of", { name: player.name }),
    content: [pageHead(playerLink(player), facts.join(" · "), back), review],
    shape: "wide",
    reveal: review.querySelector(".viewer"),
  };
}

/**
 * Goes back if the visitor came from there, which keeps their page and filters.
 * @param {string} label
 * @param {string} address
 */
const backButton = (label, address) =>
  cameFrom()?.split("?")[0] === address
    ? button(label, () => history.back())
    : linkButton(label, address);

/** @param {string} id An event's or a race's. */
const eventButton = (id) => backButton(t("event.back"), `/events/${id}`);

/** @type {Page} */
export async function solutionPage({ params }) {
  const [challenge, line] = await Promise.all([
    api.challenge(params.challenge),
    api.solution(params.challenge),
  ]);
  return solutionView({ ...challenge, number: null }, line, `/play/${challenge.id}`);
}

/** @type {Page} */
export async function practiceSolutionPage({ params, signal }) {
  const attempt = await api.attempt(params.attempt);
  const { line } = await consultSolver(attempt, signal);
  return solutionView(
    attempt,
    line,
    attempt.number ? `/practice/${attempt.ruleset}/${attempt.number}` : null,
  );
}

/**
 * @param {import("../core/shapes.js").DealFacts & InRound & {date: string | null, number: number | null}} deal
 * @param {import("../core/shapes.js").Replay} line
 * @param {string | null} playAddress
 * @returns {View}
 */
function solutionView(deal, line, playAddress) {
  const facts = [rulesetName(deal.ruleset), dealName(deal), parText(deal)].join(" · ");
  const play = playAddress && linkButton(t("replay.tryIt"), playAddress);
  const back = deal.event && eventButton(deal.event);
  const viewer = replayViewer(line).element;
  return {
    title: t("solution"),
    content: [pageHead(t("solution"), facts, h("div", "actions", play, back)), viewer],
    reveal: viewer,
  };
}
