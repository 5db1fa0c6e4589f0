/** Events as rows of a list, wherever they are listed. */

import { h, icon } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { linkButton } from "../ui/controls.js";
import { joinFacts, linkRow, listPanel } from "../ui/components.js";
import { eventAddress, formatWhen, isHost, overParText, statusText } from "./words.js";

/** @param {Api.LeagueEvent} event */
export const isMine = (event) => isHost(event) || (event.me !== null && !event.me.removed);

/** @param {Api.LeagueEvent} event */
export function eventRow(event) {
  const facts = joinFacts(
    statusText(event),
    t("players", { n: event.entrants }),
    event.group?.name,
  );
  const end = event.status === "open" ? h("span", "tag", t("events.live")) : icon("next");
  return linkRow(eventAddress(event), h("bdi", {}, event.name), facts, end);
}

/**
 * Those that are open come first, then by their start.
 * @param {Api.LeagueEvent[]} events
 */
export function soonestFirst(events) {
  /** @param {Api.LeagueEvent} event */
  const start = ({ opens_at, now }) => Date.parse(opens_at ?? now);
  return [...events].sort((a, b) => start(a) - start(b));
}

/** @param {Api.LeagueEvent[]} events */
export const mineFirst = (events) =>
  soonestFirst(events).sort((a, b) => Number(isMine(b)) - Number(isMine(a)));

/** @param {Api.LeagueEvent[]} events @param {string} [group] Whose events they are. */
export function eventsPanel(events, group) {
  const actions = [
    linkButton(t("events.new"), withQuery("/events/new", { group }), { kind: "small" }),
    !group && linkButton(t("code.enter"), "/e", { kind: "small" }),
    linkButton(t("events.all"), "/events", { kind: "small" }),
  ];
  return listPanel(t("events"), events.map(eventRow), t("events.about"), actions);
}

/** @param {Api.PlayedEvent} event */
export function playedEventRow(event) {
  const place = t("result.place", { rank: event.rank, players: event.entrants });
  const detail = `${formatWhen(event.closes_at)} · ${overParText(event.over_par)}`;
  const end = h("strong", "standing", place);
  return linkRow(eventAddress(event), h("bdi", {}, event.name), detail, end);
}
