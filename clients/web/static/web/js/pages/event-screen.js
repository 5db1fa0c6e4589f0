/** An event on a projector, to be read from the back of the room. */

import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { followEvent } from "../core/live.js";
import { untilStart } from "../events/banner.js";
import { eventTable, podium } from "../events/board.js";
import { entrantList } from "../events/entrants.js";
import { COUNTDOWN_MS, startButton } from "../events/hosting.js";
import { codeToType, localhostWarning, qrCode } from "../events/invitation.js";
import { withEvent } from "../events/lookup.js";
import { clockTo, isHost, isOver } from "../events/words.js";
import { waitingNote } from "../ui/components.js";
import { screenView, whoseTurn } from "../ui/displays.js";

const NAMES = 26;
const LARGE_NAMES = 12;
const GAMES = 4;
const ROWS = 8;
const LEADERS = 3;
const MOST_ROWS = 200;
const TURN_MS = 8000;

/** @type {Page} */
export function eventScreenPage(visit) {
  /** @param {Api.LeagueEvent} event */
  async function view(event) {
    const parts = h("div", "parts", await partsOf(visit, event));
    return screenView(event.name, [t("event.back"), `/events/${event.id}`], parts);
  }
  return withEvent(visit, view, true);
}

/** @param {Visit} visit @param {Api.LeagueEvent} event */
async function partsOf(visit, event) {
  const { keep, redrawAt, signal } = visit;
  const { id, status, opens_at, locked } = event;
  if (status === "cancelled") return h("div", "screen-alone", h("h2", {}, t("event.noResult")));
  const invitation = await keep("invitation", () => api.invitation(id));
  if (status === "preparing" || status === "waiting") {
    if (opens_at) redrawAt(Date.parse(opens_at) - COUNTDOWN_MS);
    return lobby(event, invitation, (await api.entrants(id, { limit: NAMES })).results);
  }
  const board = await api.eventBoard(id, { limit: MOST_ROWS });
  if (isOver(event)) {
    const result = event.final ? podium(board.results, event) : waitingNote(t("event.counting"));
    return [h("div", "screen-result", result), ranking(event, board, visit)];
  }
  const most = locked ? 2 * GAMES : GAMES;
  const playing = keep(`playing ${most}`, () => gamesUnderWay(id, most, signal));
  return [sidebar(event, invitation, playing), ranking(event, board, visit)];
}

/**
 * @param {Api.LeagueEvent} event
 * @param {Api.Invitation} invitation
 * @param {Api.Entrant[]} entrants
 */
function lobby(event, invitation, entrants) {
  const { status, opens_at, locked } = event;
  if (status === "waiting" && opens_at && msUntil(opens_at) <= COUNTDOWN_MS)
    return h("div", "screen-alone", clockTo(t("event.startsIn"), opens_at));
  const wayIn = locked
    ? h("h2", {}, t("error.event_locked"))
    : [qrCode(invitation), codeToType(invitation)];
  // The latest first, since they are the ones who are looking for their names.
  const present = entrants.filter(({ removed }) => !removed).reverse();
  const names = entrantList(event, present, false);
  names.classList.toggle("crowded", present.length > LARGE_NAMES);
  return [
    h("div", "screen-join", wayIn),
    h(
      "div",
      "screen-lobby",
      h("div", "spread", untilStart(event, t("event.waiting")), startButton(event)),
      h("h2", "muted", t("players", { n: event.entrants })),
      names,
      isHost(event) && localhostWarning(invitation.url),
    ),
  ];
}

/**
 * It follows every move, which the rest of the page has no need of.
 * @param {string} id
 * @param {number} most
 * @param {AbortSignal} signal
 */
function gamesUnderWay(id, most, signal) {
  const element = h("div");
  /** @param {Api.Progress} state */
  function show({ progress }) {
    const rows = progress
      .filter(({ finished }) => !finished)
      .slice(0, most)
      .map(({ player, round, best_score }) => {
        const which = h("span", "muted", t("event.roundShort", { n: round }));
        return h("li", {}, h("bdi", "name", player.name), which, h("strong", {}, best_score));
      });
    const list = [h("h2", "muted", t("screen.playing")), h("ul", "playing", rows)];
    update(element, rows.length > 0 && list);
  }
  followEvent(id, show, signal);
  return element;
}

/**
 * @param {Api.LeagueEvent} event
 * @param {Api.Invitation} invitation
 * @param {HTMLElement} playing
 */
function sidebar({ closes_at, locked }, invitation, playing) {
  return h(
    "div",
    "screen-side",
    clockTo(t("event.timeLeft"), closes_at ?? ""),
    playing,
    !locked && h("div", "screen-late cluster", qrCode(invitation), codeToType(invitation)),
  );
}

/**
 * The leaders stay, and the others take turns below them.
 * @param {Api.LeagueEvent} event
 * @param {Api.EventBoard} board
 * @param {Visit} visit
 */
function ranking(event, board, visit) {
  const table = eventTable(event, { ...board, me: null });
  const others = [...table.querySelectorAll("tbody tr")].slice(LEADERS);
  const size = ROWS - LEADERS;
  const turn = whoseTurn(visit, Math.ceil(others.length / size), TURN_MS);
  const start = Math.max(0, Math.min(turn * size, others.length - size));
  for (const [index, row] of others.entries())
    if (index < start || index >= start + size) row.remove();
  if (start) others[start].classList.add("after-gap");
  return h("div", "screen-board", table);
}
