/** One challenge's leaderboard. */

/** @import {Board, BoardRow, Challenge} from "../core/shapes.js" */
import { Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { dayTable } from "../boards/tables.js";
import { csvButton, embedButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { addDays, formatDay, formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError, withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { scoreHistogram } from "../ui/bar-chart.js";
import { challengeNote, progressOn } from "../ui/challenge-list.js";
import { button, iconLink, linkButton, stepper } from "../ui/controls.js";
import { dealFacts, pageHead, panel } from "../ui/components.js";
import { selfRefreshing } from "../ui/self-refreshing.js";
import { download } from "../ui/sharing.js";
import { rulesetName } from "../ui/words.js";

/** @type {import("../core/router.js").Page} */
export async function boardPage({ params, query, signal }) {
  const [{ challenge, challenges }, groups, calendar, seasons] = await Promise.all([
    findChallenge(params.challenge, query),
    api.groups(),
    api.calendar(),
    api.seasons(),
  ]);
  if (challenge.event) return { redirect: `/events/${challenge.event}` };
  const play = await playButton(challenge);

  const { id, date, ruleset } = challenge;
  const filters = new Filters({ ...query, date: undefined, ruleset: undefined });
  const which = { ...filters.whose, wins: query.wins };
  const fetch = () => api.board(id, { ...which, ...filters.paging });
  /** @param {Board} board */
  const draw = (board) => [
    board.count > 0 &&
      scoreHistogram(board.histogram, { par: challenge.par, mine: board.me?.score }),
    dayTable(board, challenge, query.wins, challenge.closed ? [replayColumn()] : []),
    pager(board, filters.pageAt),
    !board.me && play,
  ];
  const list = await selfRefreshing(fetch, draw, signal, `challenges/${id}`);

  /** @param {number} days */
  const dayAway = (days) => filters.address({ date: addDays(date, days), ruleset }, "/board");
  const rulesetPicker = {
    options: /** @type {import("../ui/controls.js").Options} */ ([
      ...challenges.map((each) => [each.id, rulesetName(each.ruleset)]),
      ["", t("standings.overall")],
    ]),
    chosen: id,
    onPick: (/** @type {string} */ other) =>
      other
        ? filters.change({}, `/board/${other}`)
        : filters.change({ period: date, wins: null }, "/standings"),
  };
  const embed =
    !which.group &&
    embedButton(
      [t("embed.today"), withQuery(`/today/${ruleset}`, which)],
      [t("embed.this"), withQuery(`/board/${id}`, which)],
    );
  const content = [
    pageHead(t("leaderboard"), null, filters.spans("day", ruleset, seasons, calendar.today)),
    filters.bar(rulesetPicker, groups, { withWins: true }),
    h(
      "section",
      "panel stack",
      stepper(
        formatDay(date, "full"),
        [t("day.earlier"), date > (calendar.first_day ?? date) && dayAway(-1)],
        [t("day.later"), date < calendar.today && dayAway(1)],
      ),
      h("p", "centred muted", dealFacts(challenge)),
      challengeNote(challenge) && h("p", "callout", challengeNote(challenge)),
      list,
    ),
    auditPanel(challenge, [csvButton(`/challenges/${id}/leaderboard.csv`, which, id), embed]),
  ];
  const address = filters.address({ cursor: query.cursor }, `/board/${id}`);
  const title = `${t("leaderboard")} · ${rulesetName(ruleset)}`;
  return { title, content, address, reveal: filters.rowToReveal(list) };
}

/**
 * The challenge that the address names, by id or by day and ruleset, with all of that day's.
 * @param {string | undefined} id
 * @param {{date?: string, ruleset?: string}} query
 */
async function findChallenge(id, { date, ruleset }) {
  const named = id ? await api.challenge(id) : null;
  const challenges = await api.challenges(named?.date ?? date);
  const challenge = named ?? challenges.find((each) => each.ruleset === ruleset) ?? challenges[0];
  if (!challenge) throw new ApiError({ code: "not_found", status: 404 });
  return { challenge, challenges };
}

/**
 * Offered while the visitor can still get a ranked result. The board cannot tell that: a filter,
 * or a pending or voided result, leaves them off it.
 * @param {Challenge} challenge
 */
async function playButton(challenge) {
  const { date, ends_at } = challenge;
  if (challenge.void || Date.parse(ends_at) <= serverNow()) return null;
  const [results, games] = await Promise.all([api.myResults(date, date), api.gamesUnderWay()]);
  const { result, game, href, action } = progressOn(challenge, { results, games });
  const label = game ? action : t("board.play");
  return !result && h("p", "centred", linkButton(label, href, { kind: "primary" }));
}

/** @returns {import("../boards/ranked-list.js").Column<BoardRow>} */
const replayColumn = () => ({
  heading: t("board.game"),
  cell: ({ player, submission }) =>
    iconLink(t("replay.of", { name: player.name }), "play", `/replay/${submission}`),
});

/** @param {Challenge} challenge @param {import("../core/dom.js").Leaf[]} tools */
function auditPanel({ id, closed, closes_at, commitment }, tools) {
  const afterClosing = closed && [
    button(t("audit.export"), () => download(`/challenges/${id}/export`, `${id}.jsonl`), {
      kind: "small",
      symbol: "download",
    }),
    linkButton(t("solution"), `/solution/${id}`, { kind: "small", symbol: "play" }),
  ];
  return panel(
    t("audit"),
    h(
      "p",
      "muted",
      closed ? t("audit.closed") : t("audit.open", { when: formatMoment(closes_at) }),
    ),
    h("p", "muted", t("audit.commitment"), " ", h("code", {}, commitment)),
    h("div", "actions", tools, afterClosing),
  );
}
