/** One event, from its lobby to its result. */

/** @import {Page} from "../core/router.js" */
/** @import {EventBoard, LeagueEvent} from "../core/shapes.js" */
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
import { byline, termsOf } from "../events/details.js";
import { entrantList } from "../events/entrants.js";
import { copyLink, hostPanel, screenLink } from "../events/hosting.js";
import { invitationCard } from "../events/invitation.js";
import { withEvent } from "../events/lookup.js";
import { canPlay, roundsPanel } from "../events/rounds.js";
import { isHost, isOver } from "../events/words.js";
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
    const [{ board, top, entrants, practice }, teams, invitation] = await Promise.all([
      detailsOf(event, filters),
      eventTeamsPanel(event, visit),
      canInvite && visit.keep("invitation", () => api.invitation(event.id)),
    ]);
    const invite = invitation && invitationCard(invitation, { isHost: isHosting });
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

/** @param {LeagueEvent} event @param {Filters} filters */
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

/** @param {LeagueEvent} event @param {HTMLElement} list */
function entrantsPanel({ entrants, locked }, list) {
  const count = joinFacts(t("players", { n: entrants }), locked && t("error.event_locked"));
  return panel(t("entrants"), h("p", "muted", count), list);
}

/** @param {LeagueEvent} event @param {EventBoard} board @param {Filters} filters */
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

/** @param {LeagueEvent} event */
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

/** @param {LeagueEvent} event */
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
