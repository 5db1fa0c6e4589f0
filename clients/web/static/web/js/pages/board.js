/** One challenge's leaderboard. */

import { anyBots, Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { dayTable } from "../boards/tables.js";
import { csvButton, embedButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { addDays, formatDay, formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { scoreHistogram } from "../ui/bar-chart.js";
import { challengeNote, myGamesOn, progressOn } from "../ui/challenge-list.js";
import { button, iconLink, linkButton, rulesetPicker, stepper } from "../ui/controls.js";
import { actionRow, dealFacts, pageHead, panel, plainPanel } from "../ui/components.js";
import { download } from "../ui/sharing.js";
import { rulesetName } from "../ui/words.js";

/** @type {Page} */
export async function boardPage({ params, query, follow, keep, redrawAt }) {
  // A few friends are spread too thinly over one game's board.
  if (query.group && !params.challenge && !query.ruleset)
    return {
      redirect: withQuery("/standings", { ...query, date: null, period: query.date ?? "day" }),
    };
  const [challenge, groups, calendar, seasons, hasBots] = await Promise.all([
    params.challenge ? api.challenge(params.challenge) : findChallenge(query),
    keep("groups", api.groups),
    keep("calendar", api.calendar),
    keep("seasons", api.seasons),
    keep("bots", anyBots),
  ]);
  if (!challenge) return { redirect: query.date ? `/day/${query.date}` : "/standings" };
  if (challenge.event) return { redirect: `/events/${challenge.event}` };
  const { id, date, ruleset, par, closed, ends_at } = challenge;
  follow(`challenges/${id}`);
  if (query.group) follow(`groups/${query.group}`);
  redrawAt(ends_at, challenge.closes_at);

  const filters = new Filters({ ...query, date: undefined, ruleset: undefined });
  const which = { ...filters.whose, wins: query.wins };
  const hasEnded = msUntil(ends_at) <= 0;
  const [board, challenges, mine] = await Promise.all([
    api.board(id, { ...which, ...filters.paging }),
    keep("challenges", () => api.challenges(date)),
    !hasEnded && !challenge.void && keep("mine", () => myGamesOn(date)),
  ]);

  /** @param {number} days */
  const dayAway = (days) => filters.address({ date: addDays(date, days), ruleset }, "/board");
  const list = plainPanel(
    stepper(
      formatDay(date, "full"),
      [t("day.earlier"), date > (calendar.first_day ?? date) && dayAway(-1)],
      [t("day.later"), hasEnded && dayAway(1)],
    ),
    h("p", "centred muted", dealFacts(challenge)),
    challengeNote(challenge) && h("p", "callout", challengeNote(challenge)),
    board.count > 0 && scoreHistogram(board.histogram, { par, mine: board.me?.score }),
    dayTable(board, challenge, query.wins, closed ? [replayColumn()] : []),
    pager(board, filters.pageAt),
    !board.me && mine && playButton(challenge, mine),
  );
  const ids = new Map(challenges.map((each) => [each.ruleset, each.id]));
  const picker = rulesetPicker([...ids.keys(), ""], ruleset, (other) =>
    other
      ? filters.change({}, `/board/${ids.get(other)}`)
      : filters.change({ period: date, wins: null }, "/standings"),
  );
  const embed =
    !which.group &&
    embedButton(
      [t("embed.today"), withQuery(`/today/${ruleset}`, which)],
      [t("embed.this"), withQuery(`/board/${id}`, which)],
    );
  const hasWins = Boolean(challenge.winnable) && `${par}` in board.histogram;
  const content = [
    pageHead(t("leaderboard"), null, filters.spans("day", ruleset, seasons, calendar)),
    filters.bar(picker, groups, board, { hasWins, hasBots }),
    list,
    auditPanel(challenge, [csvButton(`/challenges/${id}/leaderboard.csv`, which, id), embed]),
  ];
  const address = filters.address({ cursor: query.cursor }, `/board/${id}`);
  const title = `${t("leaderboard")} · ${rulesetName(ruleset)}`;
  return { title, content, address, reveal: filters.rowToReveal(list) };
}

/** @param {{date?: string, ruleset?: string}} query */
async function findChallenge({ date, ruleset }) {
  const challenges = await api.challenges(date);
  return challenges.find((each) => each.ruleset === ruleset) ?? challenges.at(0);
}

/**
 * The board cannot tell who has played: a filter, or a pending or voided result, leaves them off it.
 * @param {Api.Challenge} challenge
 * @param {import("../ui/challenge-list.js").Mine} mine
 */
function playButton(challenge, mine) {
  const { result, game, href, action } = progressOn(challenge, mine);
  const label = game ? action : t("board.play");
  return !result && h("p", "centred", linkButton(label, href, { kind: "primary" }));
}

/** @returns {import("../boards/ranked-list.js").Column<Api.BoardRow>} */
const replayColumn = () => ({
  heading: t("board.game"),
  cell: ({ player, submission }) =>
    iconLink(t("replay.of", { name: player.name }), "play", `/replay/${submission}`),
});

/** @param {Api.Challenge} challenge @param {Leaf[]} tools */
function auditPanel({ id, closed, closes_at, commitment }, tools) {
  const save = () => download(`/challenges/${id}/export`, `${id}.jsonl`);
  const afterClosing = closed && [
    button(t("audit.export"), save, { kind: "small", symbol: "download" }),
    linkButton(t("solution"), `/solution/${id}`, { kind: "small", symbol: "play" }),
  ];
  const about = closed ? t("audit.closed") : t("audit.open", { when: formatMoment(closes_at) });
  return panel(
    t("audit"),
    h("p", "muted", about),
    h("p", "muted", t("audit.commitment"), " ", h("code", {}, commitment)),
    actionRow(tools, afterClosing),
  );
}
