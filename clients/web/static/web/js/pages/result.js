/** A finished game: its score, its place once it is verified, and its review. */

/** @import {Challenge, Submission} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isGuest, me } from "../core/identity.js";
import { waitFor } from "../core/live.js";
import { roundName } from "../play/round-name.js";
import { confetti } from "../review/confetti.js";
import { eventStanding, stepsAfterRound } from "../review/round-result.js";
import { shareText } from "../review/share-text.js";
import { study } from "../review/study.js";
import { dealPractice } from "../training/dealing.js";
import { loadTraining } from "../training/resources.js";
import { scoreHistogram } from "../ui/bar-chart.js";
import { challengeRow } from "../ui/challenge-list.js";
import { button, linkButton } from "../ui/controls.js";
import { share } from "../ui/sharing.js";
import { showError } from "../ui/notices.js";
import { countdown, figures, panel, waitingNote } from "../ui/components.js";
import { selfRefreshing } from "../ui/self-refreshing.js";
import { dealName, overPar, parText, rulesetName } from "../ui/words.js";

const SUGGESTED = 2;

/** @type {import("../core/router.js").Page} */
export async function resultPage({ params, query, signal }) {
  const [first, replay] = await Promise.all([
    api.submission(params.submission),
    api.replay(params.submission),
    loadTraining(),
  ]);
  if (first.player_id !== me()?.id) return { redirect: `/replay/${first.id}` };
  const event = first.event ? await api.event(first.event) : null;
  // A race ends on its own page. Its review is a step further.
  if (event?.kind === "race" && first.ranked && !query.review)
    return { redirect: `/race/${event.id}` };
  const challenge = first.challenge && !event ? await api.challenge(first.challenge) : null;
  const name = event ? roundName(event, first.round) : dealName(first);

  let result = first;
  const words = h("div", {}, headline(result, name));
  const place = h("div", { class: "stack", role: "status" }, waitingNote(t("result.pending")));
  const field = h("div");
  const shareButton = button(t("share"), () => share(shareText(result, location.origin)), {
    kind: "gold",
    symbol: "share",
  });

  async function awaitVerdict() {
    const isJudged = (/** @type {Submission} */ each) => each.status !== "pending";
    const fetch = () => api.submission(first.id);
    if (!isJudged(result))
      result = await waitFor(`submissions/${first.id}`, fetch, isJudged, signal);
    if (result.par !== first.par) fill(words, headline(result, name));
    if (event && result.status === "verified")
      return fill(place, await eventStanding(event, result, signal));
    if (!result.challenge || !result.rank)
      return fill(place, h("p", "muted", whyUnranked(result, challenge)));
    fill(place, placeFigures(result));
    fill(field, await histogramAround(result, result.challenge, signal));
  }
  awaitVerdict().catch(showError);

  const banner = h(
    "section",
    "banner felt",
    overPar(result) === 0 && confetti(),
    words,
    h(
      "div",
      "actions",
      event ? stepsAfterRound(event, result) : [shareButton, nextSteps(result, challenge, signal)],
    ),
  );
  const review = study(result, replay, signal);
  const content = [
    h("div", "pair", banner, panel(t("result.standing"), place, field)),
    review,
    challenge && Date.parse(challenge.ends_at) > serverNow() && whatNext(challenge),
  ];
  const title = `${t("result")} · ${rulesetName(result.ruleset)}`;
  return { title, content, shape: "wide", reveal: query.review ? review : null };
}

/** @param {Submission} result @param {string} name Of the deal or the round. */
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
      "big-score",
      h("span", "unseen", `${t("score")} `),
      h("b", {}, result.score),
      h("span", {}, parText(result)),
    ),
  ];
}

/** @param {Submission} result */
function placeFigures({ rank, players, percentile, points }) {
  return [
    figures([
      [t("result.rankOf", { n: players ?? 0 }), rank ?? 0],
      [t("result.percentile"), percentile ?? 0],
      [t("points"), `+${points}`],
    ]),
    Number(players) > 1 &&
      h("p", "centred muted", t("result.noWorse", { percentile: percentile ?? 0 })),
  ];
}

/** @param {Submission} result @param {string} challengeId @param {AbortSignal} signal */
function histogramAround({ board, par, score }, challengeId, signal) {
  const fetch = async () => (await api.board(challengeId, { board, limit: 1 })).histogram;
  return selfRefreshing(
    fetch,
    (histogram) => scoreHistogram(histogram, { par, mine: score }),
    signal,
    `challenges/${challengeId}`,
  );
}

/** @param {Submission} result @param {Challenge | null} challenge */
function whyUnranked({ status, ranked }, challenge) {
  if (status === "held" || status === "void") return t(`result.${status}`);
  if (ranked && challenge?.void) return t("challenge.void");
  return t(ranked ? "result.offBoard" : "result.practice");
}

/** @param {Submission} result @param {Challenge | null} challenge @param {AbortSignal} signal */
function nextSteps({ ruleset, number, attempt }, challenge, signal) {
  if (challenge) {
    return [
      linkButton(t("leaderboard"), `/board/${challenge.id}`),
      linkButton(t("result.again"), `/play/${challenge.id}`),
      challenge.closed && linkButton(t("solution"), `/solution/${challenge.id}`),
    ];
  }
  return [
    button(t("result.another"), () => dealPractice(ruleset, null, signal)),
    number && linkButton(t("result.again"), `/practice/${ruleset}/${number}`),
    attempt && linkButton(t("solution"), `/game/${attempt}/solution`),
  ];
}

/**
 * Reasons to stay and to come back.
 * @param {Challenge} played
 */
function whatNext({ id, date, ends_at }) {
  const rows = h("ul", "rows");
  Promise.all([api.challenges(date), api.myResults(date, date), api.gamesUnderWay()])
    .then(([challenges, results, games]) => {
      const left = challenges.filter(
        (each) =>
          each.id !== id && !each.void && !results.some((result) => result.challenge === each.id),
      );
      fill(
        rows,
        left.slice(0, SUGGESTED).map((each) => challengeRow(each, { results, games })),
      );
    })
    .catch(showError);
  const clock = h("p", "spread", h("span", "muted", t("today.next")), countdown(ends_at));
  const invitation = isGuest(me())
    ? panel(
        t("account.takeName"),
        h("p", "muted", t("account.nameWhy")),
        h("div", "actions", linkButton(t("account.takeName"), "/account")),
      )
    : panel(
        t("nav.groups"),
        h("p", "muted", t("groups.about")),
        h("div", "actions", linkButton(t("groups.mine"), "/groups")),
      );
  return h("div", "pair", panel(t("result.next"), rows, clock), invitation);
}
