/** A finished game: its score, its place once it is verified, and its review. */

/** @import {SavedGame} from "../play/saved.js" */
import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { duelsOn } from "../duels/card.js";
import { shareResult } from "../duels/sharing.js";
import { followedEvent } from "../events/lookup.js";
import { namePanel } from "../events/naming.js";
import { roundName } from "../play/round-name.js";
import { myGames } from "../play/saved.js";
import { confetti } from "../review/confetti.js";
import { eventStanding, stepsAfterRound } from "../review/round-result.js";
import { keptStudy } from "../review/study.js";
import { DECK_SIZE } from "../rules/deck.js";
import { replay as play } from "../rules/game.js";
import { nextStep } from "../today/next-step.js";
import { fetchToday, isCurrent, todayWith } from "../today/snapshot.js";
import { ANY_SHUFFLE, chosenKind, dealPractice, LIKE_DAILY } from "../training/dealing.js";
import { scoreHistogram } from "../ui/bar-chart.js";
import { progressOn } from "../ui/challenge-list.js";
import { button, linkButton } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { countdown, figures, panel, waitingNote } from "../ui/components.js";
import { dealName, overPar, parText, placeText, rulesetName } from "../ui/words.js";

const PENDING_MS = 1000;

/** @type {Page} */
export async function resultPage(visit) {
  const { params, query, signal, keep, follow, redrawAt, redrawIn } = visit;
  const here = myGames().find(({ result }) => `${result?.id}` === params.submission);
  const [result, replay] = await Promise.all([
    api.submission(params.submission),
    keep("replay", () => replayOf(here) ?? api.replay(params.submission)),
    useFeature("training"),
  ]);
  if (result.player_id !== me()?.id) return { redirect: `/replay/${result.id}` };
  const today = (here && todayWith(result)) ?? (await keep("today", fetchToday));
  const event = result.event
    ? await followedEvent(visit, result.event).catch(nullOn("not_found"))
    : null;
  // One who has left an event's group still has their game.
  if (result.event && !event) return { redirect: `/replay/${result.id}` };
  // A race ends on its own page. Its review is a step further.
  if (event?.kind === "race" && result.ranked && !query.review)
    return { redirect: `/race/${event.id}` };
  const challenge = event ? null : await challengeOf(result, today);
  const [place, duels] = await Promise.all([
    event && result.status === "verified"
      ? eventStanding(event, result)
      : standing(result, challenge),
    duelsOn(result, visit),
  ]);

  follow(`submissions/${result.id}`);
  if (challenge && result.ranked) follow(`challenges/${challenge.id}`);
  redrawAt(challenge?.ends_at, challenge?.closes_at);
  if (result.status === "pending") redrawIn(PENDING_MS);
  else keep("verdict", () => announce(placeText(result)));

  const look = { kind: duels && duels.querySelector(".gold") ? "" : "gold" }; // a rematch comes first
  const banner = h(
    "section",
    "banner stack felt",
    overPar(result) === 0 && keep("confetti", confetti),
    h("div", {}, headline(result, event ? roundName(event, result.round) : dealName(result))),
    event
      ? stepsAfterRound(event, result)
      : h("div", "actions", nextButton(result, today, look, signal), otherSteps(result, challenge)),
  );
  const isClosed = challenge?.closed || event?.status === "closed";
  const review = keptStudy(visit, result, replay, isClosed);
  const clock = challenge && msUntil(challenge.ends_at) > 0 && comeBack(challenge);
  const aside = h("div", "parts", !duels && namePanel(), panel(t("result.standing"), place, clock));
  const content = [duels && [duels, namePanel()], h("div", "pair result", banner, aside), review];
  const title = `${t("result")} · ${rulesetName(result.ruleset)}`;
  return { title, content, shape: "wide", reveal: query.review ? review : null };
}

/**
 * Null unless this device has seen the whole deck.
 * @param {SavedGame | undefined} game
 * @returns {Api.Replay | null}
 */
function replayOf(game) {
  if (!game?.result || game.attempt.deck.length < DECK_SIZE) return null;
  const { ruleset, moves } = game.result;
  const { history } = play({ ruleset, deck: game.attempt.deck, moves });
  const [positions, scores] = [history.map((it) => it.position), history.map((it) => it.score)];
  return { ruleset, moves, positions, scores };
}

/** @param {Api.Submission} result @param {string} name Of the deal or the round. */
function headline(result, name) {
  const n = overPar(result);
  const verdict = result.won
    ? t("result.won")
    : n === null
      ? t("result")
      : n
        ? t("result.overPar", { n })
        : t("result.atPar");
  return [
    h("p", {}, `${rulesetName(result.ruleset)} · ${name}`),
    h("h1", {}, verdict),
    h(
      "p",
      "big-score stack",
      h("span", "unseen", `${t("score")} `),
      h("b", {}, result.score),
      h("span", {}, parText(result)),
    ),
  ];
}

/** @param {Api.Submission} result @param {Api.Challenge | null} challenge */
async function standing(result, challenge) {
  const { status, rank, players, percentile, points, board, par, score } = result;
  if (status === "pending") return [waitingNote(t("result.pending"))];
  if (!challenge || !rank) return [h("p", "muted", whyUnranked(result, challenge))];
  const { histogram } = await api.board(challenge.id, { board, limit: 1 });
  return [
    figures([
      [t("result.rankOf", { n: players ?? 0 }), rank],
      [t("result.percentile"), percentile ?? 0],
      [t("points"), `+${points}`],
    ]),
    rank < Number(players) && // the percentile counts oneself, who is all that the last has matched
      h("p", "centred muted", t("result.noWorse", { percentile: percentile ?? 0 })),
    scoreHistogram(histogram, { par, mine: score }),
  ];
}

/** @param {Api.Submission} result @param {Api.Challenge | null} challenge */
function whyUnranked({ status, ranked, submitted_at }, challenge) {
  if (status === "held" || status === "void") return t(`result.${status}`);
  if (ranked && challenge?.void) return t("challenge.void");
  if (ranked) return t("result.offBoard");
  const wasOnTheDay = challenge && Date.parse(submitted_at) < Date.parse(challenge.ends_at);
  return t(wasOnTheDay ? "result.secondGame" : "result.practice");
}

/**
 * @param {Api.Submission} result
 * @param {Api.Today} today
 * @param {{kind: string}} look
 * @param {AbortSignal} signal
 */
function nextButton(result, today, look, signal) {
  const { daily, practice = "" } = nextStep(result, today);
  const game = rulesetName(daily?.ruleset ?? practice);
  if (daily)
    return linkButton(t("result.nextDaily", { game }), progressOn(daily, today).href, look);
  const isMoreOfTheSame = practice === result.ruleset && !result.challenge;
  const label = isMoreOfTheSame ? t("result.another") : t("result.nextPractice", { game });
  const kind = chosenKind() === ANY_SHUFFLE ? LIKE_DAILY : chosenKind();
  return button(label, () => dealPractice(practice, null, signal, kind), look);
}

/** @param {Api.Submission} result @param {Api.Challenge | null} challenge */
function otherSteps(result, challenge) {
  const { ruleset, number, attempt } = result;
  const shareButton = button(t("share"), () => shareResult(result), {
    symbol: "share",
  });
  if (challenge) {
    return [
      shareButton,
      linkButton(t("leaderboard"), `/board/${challenge.id}`),
      linkButton(t("result.again"), `/play/${challenge.id}`),
      challenge.closed && linkButton(t("solution"), `/solution/${challenge.id}`),
    ];
  }
  return [
    shareButton,
    number && linkButton(t("result.again"), `/practice/${ruleset}/${number}`),
    attempt && linkButton(t("solution"), `/game/${attempt}/solution`),
  ];
}

/**
 * Today's own copy serves, until the day ends or the result leaves its board.
 * @param {Api.Submission} result
 * @param {Api.Today} today
 */
async function challengeOf({ challenge: id, status, rank }, today) {
  const isAsItWas = isCurrent(today) && (status === "pending" || rank);
  return id
    ? (isAsItWas && today.challenges.find((each) => each.id === id)) || api.challenge(id)
    : null;
}

/** @param {Api.Challenge} challenge */
const comeBack = ({ ends_at }) =>
  h("p", "spread", h("span", "muted", t("today.next")), countdown(ends_at));
