/** An event on a projector, to be read from the back of the room. */

/** @import {EventBoard, Entrant, GameProgress, Invitation, LeagueEvent} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { msUntil, serverNow } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { untilStart } from "../events/banner.js";
import { eventTable } from "../events/board.js";
import { entrantList } from "../events/entrants.js";
import { startButton } from "../events/hosting.js";
import { codeToType, localhostWarning, qrCode } from "../events/invitation.js";
import { withEvent } from "../events/lookup.js";
import { podium } from "../events/podium.js";
import { clockTo, watchEvent } from "../events/watch.js";
import { isHost, isOver } from "../events/words.js";
import { button, linkButton } from "../ui/controls.js";
import { waitingNote } from "../ui/components.js";

const NAMES = 26;
const LARGE_NAMES = 12;
const GAMES = 4;
const ROWS = 8;
const LEADERS = 3;
const MOST_ROWS = 200;
const TURN_MS = 8000;
const FINAL_COUNTDOWN_MS = 5000;

/** @type {import("../core/router.js").Page} */
export const eventScreenPage = (visit) =>
  withEvent(visit, async (first) => {
    const { id, name } = first;
    const invitation = await api.invitation(id);
    const parts = await watchEvent(
      first,
      {
        eager: true,
        animated: true,
        async load({ status }) {
          const hasBoard = status === "open" || status === "closed";
          return {
            board: hasBoard ? await api.eventBoard(id, { limit: MOST_ROWS }) : null,
            entrants: hasBoard ? [] : (await api.entrants(id, { limit: NAMES })).results,
          };
        },
        draw(event, { board, entrants }, { games, refresh }) {
          if (event.status === "cancelled") return alone(h("h2", {}, t("event.noResult")));
          if (!board) return lobby(event, invitation, entrants, refresh);
          return [
            isOver(event) ? result(event, board) : sidebar(event, invitation, games),
            ranking(event, board),
          ];
        },
      },
      visit.signal,
    );
    const fullScreen = () => document.documentElement.requestFullscreen();
    const actions = [
      document.fullscreenEnabled && button(t("screen.full"), fullScreen, { kind: "small" }),
      linkButton(t("event.back"), `/events/${id}`, { kind: "small" }),
    ];
    const head = h("div", "spread", h("h1", {}, h("bdi", {}, name)), h("div", "actions", actions));
    return { title: name, content: h("div", "screen felt", head, parts), shape: "screen" };
  });

/** @param {HTMLElement} content */
const alone = (content) => h("div", "screen-alone", content);

/**
 * @param {LeagueEvent} event
 * @param {Invitation} invitation
 * @param {Entrant[]} entrants
 * @param {() => unknown} refresh
 */
function lobby(event, invitation, entrants, refresh) {
  const { status, opens_at, locked } = event;
  if (status === "waiting" && opens_at && msUntil(opens_at) < FINAL_COUNTDOWN_MS)
    return alone(clockTo(t("event.startsIn"), opens_at));
  const wayIn = locked
    ? h("h2", {}, t("error.event_locked"))
    : [qrCode(invitation), codeToType(invitation)];
  // The latest first, since they are the ones who are looking for their names.
  const present = entrants.filter(({ removed }) => !removed).reverse();
  const names = entrantList(event, present);
  names.classList.toggle("crowded", present.length > LARGE_NAMES);
  return [
    h("div", "screen-join", wayIn),
    h(
      "div",
      "screen-lobby",
      h("div", "spread", untilStart(event, t("event.waiting")), startButton(event, refresh)),
      h("h2", "muted", t("players", { n: event.entrants })),
      names,
      isHost(event) && localhostWarning(invitation.url),
    ),
  ];
}

/** @param {LeagueEvent} event @param {Invitation} invitation @param {GameProgress[]} games */
function sidebar({ closes_at, locked }, invitation, games) {
  const playing = games
    .filter(({ finished }) => !finished)
    .slice(0, locked ? 2 * GAMES : GAMES)
    .map(({ player, round, best_score }) => {
      const which = h("span", "muted", t("event.roundShort", { n: round }));
      return h("li", {}, h("bdi", "name", player.name), which, h("strong", {}, best_score));
    });
  return h(
    "div",
    "screen-side",
    clockTo(t("event.timeLeft"), closes_at ?? ""),
    playing.length > 0 &&
      h("div", {}, h("h2", "muted", t("screen.playing")), h("ul", "playing", playing)),
    !locked && h("div", "screen-late", qrCode(invitation), codeToType(invitation)),
  );
}

/** @param {LeagueEvent} event @param {EventBoard} board */
const result = (event, { results }) =>
  h(
    "div",
    "screen-result",
    event.final ? podium(results, event) : waitingNote(t("event.counting")),
  );

/**
 * The leaders stay, and the others take turns below them.
 * @param {LeagueEvent} event
 * @param {EventBoard} board
 */
function ranking(event, board) {
  const table = eventTable(event, { ...board, me: null });
  const others = [...table.querySelectorAll("tbody tr")].slice(LEADERS);
  const size = ROWS - LEADERS;
  const turn = Math.floor(serverNow() / TURN_MS) % Math.ceil(others.length / size);
  const start = Math.max(0, Math.min(turn * size, others.length - size));
  for (const [index, row] of others.entries())
    if (index < start || index >= start + size) row.remove();
  if (start) others[start].classList.add("after-gap");
  return h("div", "screen-board", table);
}
