/** One event, from its lobby to its result. */

import { Filters } from "../boards/filters.js";
import { pager } from "../boards/ranked-list.js";
import { eventTeamsPanel } from "../boards/teams.js";
import { csvButton, embedButton } from "../boards/tools.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go, redraw } from "../core/router.js";
import { banner } from "../events/banner.js";
import { boardKey, eventTable } from "../events/board.js";
import { entrantList } from "../events/entrants.js";
import { copyLink, hostPanel, screenLink } from "../events/hosting.js";
import { invitationCard } from "../events/invitation.js";
import { withEvent } from "../events/lookup.js";
import { canPlay, roundsPanel } from "../events/rounds.js";
import { byline, formatMinutes, formatWhen, isHost, isOver } from "../events/words.js";
import { button, linkButton } from "../ui/controls.js";
import { guardedButton } from "../ui/dialogs.js";
import { download } from "../ui/sharing.js";
import { actionRow, joinFacts, pageHead, panel } from "../ui/components.js";

const ENTRANTS_SHOWN = 60;
const ENTRANTS_MANAGED = 1000;

/** @type {Page} */
export const eventPage = (visit) =>
  withEvent(visit, async (event) => {
    const filters = new Filters(visit.query);
    const isHosting = isHost(event);
    const canInvite = !isOver(event) && (isHosting || !event.locked);
    const [{ board, top, entrants, practice }, teams, invite] = await Promise.all([
      detailsOf(event, filters),
      eventTeamsPanel(event, visit),
      canInvite && invitationCard(event, visit),
    ]);
    const joined = entrants && entrantsPanel(event, entrantList(event, entrants.results));
    const [rounds, controls] = [roundsPanel(event, practice), hostPanel(event)];

    function panels() {
      if (event.status === "cancelled") return [];
      if (!board) return isHosting ? [invite, controls, joined, rounds] : [joined, rounds, invite];
      const ranking = boardPanel(event, board, filters);
      return isOver(event)
        ? [ranking, teams, rounds, filesPanel(event), joined]
        : [controls, rounds, ranking, teams, invite, joined];
    }
    const parts = h("div", "parts", banner(event, top), panels(), termsPanel(event));
    const all = h("a", { href: "/events" }, t("events.all"));
    const content = [pageHead(h("bdi", {}, event.name), byline(event), all), parts];
    return { title: event.name, content, reveal: filters.rowToReveal(parts) };
  });

/** @param {Api.LeagueEvent} event @param {Filters} filters */
async function detailsOf(event, { paging }) {
  const { id, status } = event;
  const hasBoard = status === "open" || status === "closed";
  const most = isHost(event) ? ENTRANTS_MANAGED : ENTRANTS_SHOWN;
  const [board, top, entrants, practice] = await Promise.all([
    hasBoard ? api.eventBoard(id, paging) : null,
    status === "closed" && (paging.cursor || paging.around) ? api.eventBoard(id) : null,
    isHost(event) || !hasBoard ? api.upTo((query) => api.entrants(id, query), most) : null,
    status === "closed" && me() ? api.eventPractice(id) : null,
  ]);
  return { board, top: top ?? board, entrants, practice };
}

/** @param {Api.LeagueEvent} event @param {HTMLElement} list */
function entrantsPanel({ entrants, locked }, list) {
  const count = joinFacts(t("players", { n: entrants }), locked && t("error.event_locked"));
  return panel(t("entrants"), h("p", "muted", count), list);
}

/** @param {Api.LeagueEvent} event @param {Api.EventBoard} board @param {Filters} filters */
function boardPanel(event, board, filters) {
  const isPaged = board.count > board.results.length;
  return panel(
    t("leaderboard"),
    isPaged && filters.aroundMe(board),
    eventTable(event, board),
    pager(board, filters.pageAt),
    event.status === "closed" && h("p", "small-print", t("event.replays")),
    boardKey(event, board),
  );
}

/** @param {Api.LeagueEvent} event */
function filesPanel(event) {
  const { id, name } = event;
  const audit = () => download(`/events/${id}/export`, `${name}.jsonl`);
  const actions = actionRow(
    linkButton(t("sheet"), `/events/${id}/sheet`, { kind: "small" }),
    csvButton(`/events/${id}/leaderboard.csv`, {}, name),
    button(t("audit.export"), audit, { kind: "small", symbol: "download" }),
    screenLink(event, "small"),
    copyLink(event, isHost(event) ? "small primary" : "small"),
  );
  return panel(t("event.files"), actions, h("p", "muted small-print", t("event.audit")));
}

/** @param {Api.LeagueEvent} event */
function termsPanel(event) {
  const { id, status, audience } = event;
  const isWaiting = event.me?.removed === false && (status === "waiting" || status === "preparing");
  async function leave() {
    await api.leaveEvent(id);
    // Whoever leaves a private event before its start can no longer see it.
    if (isWaiting && audience === "link" && !isHost(event)) await go("/events", { replace: true });
    else await redraw();
  }
  const warning = t(isWaiting ? "event.leaveBefore" : "event.leaveDuring");
  const leaving =
    (isWaiting || canPlay(event)) &&
    guardedButton(t(isWaiting ? "event.withdraw" : "event.leave"), warning, leave, "small");
  const embed = audience === "public" && embedButton([t("embed.this"), `/events/${id}`]);
  const actions = (leaving || embed) && actionRow(leaving, embed);
  return panel(t("event.details"), termsOf(event), actions);
}

/** @param {Api.LeagueEvent} event */
function termsOf(event) {
  const { opens_at, closes_at, player_minutes, difficulty, group } = event;
  const start = opens_at ? formatWhen(opens_at) : t("event.startsOnWord");
  // One that was ended early was shorter than planned.
  const ms = opens_at && closes_at && Date.parse(closes_at) - Date.parse(opens_at);
  const audience = group
    ? h("a", { href: `/groups/${group.id}` }, t("setup.group", { name: group.name }))
    : t(`audience.${event.audience}`);
  const terms = [
    [t("setup.start"), event.repeats_weekly ? `${start} · ${t("event.weekly")}` : start],
    [t("setup.length"), formatMinutes(ms ? Math.ceil(ms / 60_000) : event.minutes)],
    [t("event.ownMinutes"), player_minutes !== null && formatMinutes(player_minutes)],
    [t("setup.difficulty"), difficulty && t(`difficulty.${difficulty}`)],
    [t("tie"), t(`tie.${event.tie_break}`)],
    [t("setup.audience"), audience],
    [t("board.bots"), event.allows_bots && t("event.botsAllowed")],
  ];
  const rows = terms
    .filter(([, value]) => value)
    .map(([term, value]) => h("div", {}, h("dt", "muted", term), h("dd", {}, value)));
  return h("dl", "event-terms", rows);
}
