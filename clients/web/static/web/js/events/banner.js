/** The top of an event's page: where it stands, and the one thing to do next. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { feltBanner, waitingNote } from "../ui/components.js";
import { podium } from "./board.js";
import { copyLink, startButton } from "./hosting.js";
import { needsName } from "./naming.js";
import { canPlay, nextRound, roundAddress } from "./rounds.js";
import { clockTo, formatMinutes, isHost, ordinal, statusText } from "./words.js";

/** @param {Api.LeagueEvent} event @param {Api.EventBoard | null} top */
export function banner(event, top) {
  const parts = {
    preparing: () => beforeStart(event),
    waiting: () => beforeStart(event),
    open: () => whileOpen(event),
    closed: () => (event.final && top ? result(event, top) : [waitingNote(t("event.counting"))]),
    cancelled: () => [h("h2", {}, t("event.noResult")), actions(isHost(event) && copyLink(event))],
  };
  return feltBanner("event-banner", parts[event.status]());
}

/** @param {(HTMLElement | false | null)[]} buttons */
const actions = (...buttons) => buttons.some(Boolean) && h("div", "actions", buttons);

/**
 * The countdown, or what is being waited for.
 * @param {Api.LeagueEvent} event
 * @param {string} waiting
 */
export function untilStart({ status, opens_at }, waiting) {
  if (status === "preparing") return waitingNote(t("event.preparing"));
  return opens_at ? clockTo(t("event.startsIn"), opens_at) : h("h2", {}, waiting);
}

/** @param {Api.LeagueEvent} event */
function beforeStart(event) {
  const note = entryNote(event) ?? (event.me && !isHost(event) && t("event.youAreIn"));
  return [
    untilStart(event, t(isHost(event) ? "event.ready" : "event.waiting")),
    event.opens_at && h("p", "muted", statusText(event)),
    note && h("p", {}, note),
    actions(startButton(event), joinButton(event)),
  ];
}

/** @param {Api.LeagueEvent} event */
function whileOpen(event) {
  const { me, closes_at, player_minutes } = event;
  const games = me?.games ?? [];
  const index = nextRound(event);
  const isPlaying = canPlay(event) && index >= 0;
  const ownEnd = isPlaying && me?.closes_at !== closes_at && me?.closes_at;
  const label = t(games[index] ? "event.continueRound" : "event.playRound", { n: index + 1 });

  function progressNote() {
    if (!me) return null;
    if (me.left) return t("event.youLeft");
    if (index < 0) return t("event.allPlayed");
    if (!isPlaying) return t("event.myTimeUp");
    const hasBegun = games.some(Boolean) || me.lapsed.length > 0;
    return (
      player_minutes && !hasBegun && t("event.ownClock", { length: formatMinutes(player_minutes) })
    );
  }
  const note = entryNote(event) ?? progressNote();
  return [
    ownEnd ? clockTo(t("event.myTimeLeft"), ownEnd) : clockTo(t("event.timeLeft"), closes_at ?? ""),
    note && h("p", {}, note),
    actions(
      isPlaying && linkButton(label, roundAddress(event, index), { kind: "gold" }),
      joinButton(event),
    ),
  ];
}

/** @param {Api.LeagueEvent} event @param {Api.EventBoard} top */
function result(event, { results, me, count }) {
  const mine = me?.moved && h("h2", {}, t("event.youCame", { place: ordinal(me.rank), count }));
  return [podium(results, event), mine];
}

/** @param {Api.LeagueEvent} event Why the visitor cannot enter. */
function entryNote(event) {
  if (event.me?.removed) return t("error.removed");
  return event.locked && !event.me && !isHost(event) ? t("error.event_locked") : null;
}

/** @param {Api.LeagueEvent} event */
function joinButton(event) {
  if (event.me || entryNote(event)) return null;
  const label = t(isHost(event) ? "event.joinToo" : "event.join");
  const kind = isHost(event) ? "" : "gold";
  const join = () => api.joinEvent(event.code).then(redraw);
  return needsName()
    ? linkButton(label, `/e#${event.code}`, { kind })
    : button(label, join, { kind });
}
