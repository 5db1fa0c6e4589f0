/** An event's terms. */

/** @import {LeagueEvent} from "../core/shapes.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { joinFacts } from "../ui/components.js";
import { formatMinutes, formatWhen } from "./words.js";

/** @param {LeagueEvent} event */
export function termsOf(event) {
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

/** @param {LeagueEvent} event */
export const byline = ({ host, rounds }) =>
  joinFacts(t("rounds", { n: rounds.length }), host && t("event.hostedBy", { name: host.name }));
