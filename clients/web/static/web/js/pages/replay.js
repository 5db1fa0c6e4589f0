/** Stepping through somebody's game, or the solver's. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { cameFrom } from "../core/router.js";
import { consultSolver } from "../play/hints.js";
import { playableViewer, playFrom } from "../review/play-from-here.js";
import { keptStudy } from "../review/study.js";
import { replayViewer } from "../review/viewer.js";
import { button, linkButton } from "../ui/controls.js";
import { pageHead, playerLink } from "../ui/components.js";
import { dealName, parText, placeText, rulesetName } from "../ui/words.js";

/** @type {Page} */
export async function replayPage(visit) {
  const { params, keep, follow, redrawAt } = visit;
  const [game, replay] = await Promise.all([
    api.submission(params.submission),
    keep("replay", () => api.replay(params.submission)),
    useFeature("training"),
  ]);
  const [player, mine, challenge] = await Promise.all([
    api.profile(game.player_id),
    myGameBeside(game),
    // One who was removed from an event still has their game, but not its round.
    game.challenge ? api.challenge(game.challenge).catch(nullOn("not_found")) : null,
  ]);
  follow(`submissions/${game.id}`);
  redrawAt(challenge?.closes_at);
  const facts = [
    rulesetName(game.ruleset),
    dealName(game),
    `${t("score")} ${game.score}`,
    parText(game),
    placeText(game),
  ];
  const review = keptStudy(visit, game, replay, Boolean(challenge?.closed));
  review.classList.add("table-first");
  const back = game.event
    ? eventButton(game.event)
    : game.challenge && backButton(t("leaderboard"), `/board/${game.challenge}`);
  const compare = mine && linkButton(t("compare.mine"), `/compare/${mine}?with=${game.id}`);
  const actions = h("div", "actions", compare, back);
  return {
    title: t("replay.of", { name: player.name }),
    content: [pageHead(playerLink(player), facts.join(" · "), actions), review],
    shape: "wide",
    reveal: review.querySelector(".viewer"),
  };
}

/**
 * @param {Api.Submission} theirs
 * @returns {Promise<number | null | undefined>} My ranked result on the same challenge.
 */
async function myGameBeside({ player_id, challenge, date, event, round }) {
  if (!me() || player_id === me()?.id || !date) return null;
  if (event) return (await api.event(event)).me?.games[(round ?? 1) - 1]?.submission;
  return (await api.myResults(date, date)).find((each) => each.challenge === challenge)?.id;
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
export async function solutionPage({ params, signal }) {
  const [challenge, line] = await Promise.all([
    api.challenge(params.challenge),
    api.solution(params.challenge),
    useFeature("training"),
  ]);
  const source = { challenge: challenge.id };
  const viewer = solutionViewer(line, source, signal, { ...source, date: challenge.date });
  return solutionView({ ...challenge, number: null }, viewer, `/play/${challenge.id}`);
}

/** @type {Page} */
export async function practiceSolutionPage({ params, signal }) {
  const [attempt] = await Promise.all([api.attempt(params.attempt), useFeature("training")]);
  const { line } = await consultSolver(attempt, signal);
  // The line of a game under way starts where that game stands, and is played there.
  const result = attempt.finished && (await api.finish(attempt));
  const viewer = result
    ? solutionViewer(line, { submission: result.id, solver: true }, signal, attempt)
    : replayViewer(line).element;
  const again = attempt.number ? `/practice/${attempt.ruleset}/${attempt.number}` : null;
  return solutionView({ ...attempt, start_ply: 0 }, viewer, again);
}

/**
 * @param {Api.Replay} replay
 * @param {Api.Line} line
 * @param {AbortSignal} signal
 * @param {Parameters<typeof playFrom>[3]} deal
 */
const solutionViewer = (replay, line, signal, deal) =>
  playableViewer(replay, { play: (ply) => playFrom(line, ply, signal, deal), isOver: true })
    .element;

/**
 * @param {Api.DealFacts & Api.InRound & Parameters<typeof dealName>[0]} deal
 * @param {HTMLElement} viewer
 * @param {string | null} playAddress
 * @returns {View}
 */
function solutionView(deal, viewer, playAddress) {
  const facts = [rulesetName(deal.ruleset), dealName(deal), parText(deal)].join(" · ");
  const play = playAddress && linkButton(t("replay.tryIt"), playAddress);
  const back = deal.event && eventButton(deal.event);
  return {
    title: t("solution"),
    content: [pageHead(t("solution"), facts, h("div", "actions", play, back)), viewer],
    reveal: viewer,
  };
}
