/** One challenge's leaderboard. */

/** @import {Board, BoardRow, Challenge} from "../core/shapes.js" */
import { csvButton, Filters } from "../boards/filters.js";
import { ladderTable, pager, selfRefreshing } from "../boards/ladder.js";
import * as api from "../core/api.js";
import { addDays, dayOfChallenge, formatDay, formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError, apiUrl, serverNow } from "../core/http.js";
import { t } from "../core/i18n.js";
import { scoreHistogram } from "../ui/bar-chart.js";
import { challengeNote } from "../ui/challenge-list.js";
import { iconLink, linkButton, stepper } from "../ui/controls.js";
import { dealFacts, pageHead, panel } from "../ui/pieces.js";
import { rulesetName } from "../ui/words.js";

/** @type {import("../core/router.js").Page} */
export async function boardPage({ params, query, signal }) {
  const day = params.challenge ? dayOfChallenge(params.challenge) : query.date;
  const [challenges, groups, calendar] = await Promise.all([
    api.challenges(day),
    api.groups(),
    api.calendar(),
  ]);
  const challenge = params.challenge
    ? challenges.find(({ id }) => id === params.challenge)
    : (challenges.find(({ ruleset }) => ruleset === query.ruleset) ?? challenges[0]);
  if (!challenge) throw new ApiError({ code: "not_found", status: 404 });

  const { id, date, ruleset } = challenge;
  const filters = new Filters({ ...query, date: undefined, ruleset: undefined });
  const which = { ...filters.whose, wins: query.wins };
  const fetch = () => api.board(id, { ...which, ...filters.paging });
  const ladder = await selfRefreshing(
    fetch,
    (board) => drawBoard(board, challenge, filters),
    signal,
  );

  /** @param {number} days */
  const dayAway = (days) => filters.address({ date: addDays(date, days), ruleset }, "/board");
  const rulesetPicker = {
    options: challenges.map(
      (each) => /** @type {[string, string]} */ ([each.id, rulesetName(each.ruleset)]),
    ),
    chosen: id,
    onPick: (/** @type {string} */ other) => filters.change({}, `/board/${other}`),
  };
  const content = [
    pageHead(t("leaderboard"), null, filters.spans("day", ruleset)),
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
      ladder,
    ),
    auditPanel(challenge, csvButton(`/challenges/${id}/leaderboard.csv`, which, id)),
  ];
  const address = filters.address({ cursor: query.cursor }, `/board/${id}`);
  return { title: `${t("leaderboard")} · ${rulesetName(ruleset)}`, content, address };
}

/** @param {Board} board @param {Challenge} challenge @param {Filters} filters */
function drawBoard(board, challenge, filters) {
  /** @type {import("../boards/ladder.js").Column<BoardRow>[]} */
  const columns = [
    [t("score"), (row) => h("strong", {}, row.score)],
    [t("points"), (row) => row.points],
  ];
  if (challenge.closed) {
    columns.push([
      t("board.game"),
      (row) =>
        iconLink(t("replay.of", { name: row.player.name }), "play", `/replay/${row.submission}`),
    ]);
  }
  const isOpen = Date.parse(challenge.ends_at) > serverNow();
  return [
    board.count > 0 &&
      scoreHistogram(board.histogram, { par: challenge.par, mine: board.me?.score }),
    h("div", "day-board", ladderTable(board, columns, t("board.empty"))),
    pager(board, (cursor) => filters.address({ cursor })),
    isOpen &&
      !board.me &&
      h("p", "centred", linkButton(t("board.play"), `/play/${challenge.id}`, { kind: "primary" })),
  ];
}

/** @param {Challenge} challenge @param {HTMLElement} csv */
function auditPanel({ id, closed, closes_at, commitment }, csv) {
  const afterClosing = closed && [
    linkButton(t("audit.export"), apiUrl(`/challenges/${id}/export`), {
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
    h("div", "actions", csv, afterClosing),
  );
}
