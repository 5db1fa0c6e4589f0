/** Events as rows of a list, wherever they are listed. */

/** @import {LeagueEvent, PlayedEvent} from "../core/shapes.js" */
import { h, icon } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { linkButton } from "../ui/controls.js";
import { joinFacts, linkRow, panel } from "../ui/components.js";
import { eventAddress, formatWhen, isHost, overParText, statusText } from "./words.js";

/** @param {LeagueEvent} event */
export const isMine = (event) => isHost(event) || (event.me !== null && !event.me.removed);

/** @param {LeagueEvent[]} events */
export const eventRows = (events) => events.length > 0 && h("ul", "rows", events.map(eventRow));

/** @param {LeagueEvent} event */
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
 * @param {LeagueEvent[]} events
 */
export function soonestFirst(events) {
  /** @param {LeagueEvent} event */
  const start = ({ opens_at, now }) => Date.parse(opens_at ?? now);
  return [...events].sort((a, b) => start(a) - start(b));
}

/** @param {LeagueEvent[]} events */
export const mineFirst = (events) =>
  soonestFirst(events).sort((a, b) => Number(isMine(b)) - Number(isMine(a)));

/** @param {LeagueEvent[]} events @param {string} [group] Whose events they are. */
export function eventsPanel(events, group) {
  const actions = [
    linkButton(t("events.new"), withQuery("/events/new", { group }), { kind: "small" }),
    !group && linkButton(t("code.enter"), "/e", { kind: "small" }),
    linkButton(t("events.all"), "/events", { kind: "small" }),
  ];
  const list = eventRows(events) || h("p", "muted", t("events.about"));
  return panel(t("events"), list, h("div", "actions", actions));
}

/** @param {PlayedEvent} event */
export function playedEventRow(event) {
  const place = t("result.place", { rank: event.rank, players: event.entrants });
  const detail = `${formatWhen(event.closes_at)} · ${overParText(event.over_par)}`;
  const end = h("strong", "standing", place);
  return linkRow(eventAddress(event), h("bdi", {}, event.name), detail, end);
}
