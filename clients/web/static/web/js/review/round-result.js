/** What the result of an event's round shows in place of a daily's rank, points and share text. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { canPlay, nextRound, roundAddress } from "../events/rounds.js";
import { clockTo, eventAddress } from "../events/words.js";
import { rematchOffer } from "../races/rematch.js";
import { figures } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";

/** @param {Api.LeagueEvent} event @param {Api.Submission} result */
export function stepsAfterRound(event, { challenge }) {
  const next = canPlay(event) ? nextRound(event) : -1;
  const rematch = event.rematch && event.me ? rematchOffer(event) : null;
  const back = t(event.kind === "race" ? "round.toRace" : "round.toEvent");
  const actions = [
    next >= 0 && linkButton(t("round.next"), roundAddress(event, next), { kind: "gold" }),
    rematch?.button,
    linkButton(back, eventAddress(event), { kind: next >= 0 || rematch ? "" : "gold" }),
    event.status === "closed" && [
      linkButton(t("result.again"), `/play/${challenge}`),
      linkButton(t("solution"), `/solution/${challenge}`),
    ],
  ];
  return [
    canPlay(event) && clockTo(t("event.timeLeft"), event.me?.closes_at ?? ""),
    rematch?.note ?? h("p", { role: "status" }, whyNoMore(event)),
    h("div", "actions", actions),
  ];
}

/** @param {Api.LeagueEvent} event */
function whyNoMore(event) {
  const { status, kind, me } = event;
  if (status === "cancelled") return t("event.noResult");
  if (me?.removed) return t("error.removed");
  if (status === "closed") return t(kind === "race" ? "race.over" : "round.eventOver");
  return me && !canPlay(event) && t(me.left ? "event.youLeft" : "event.myTimeUp");
}

/** @param {Api.LeagueEvent} event @param {Api.Submission} result */
export async function eventStanding({ id, status, rounds }, { ranked }) {
  if (!ranked) return [h("p", "muted", t("round.practice"))];
  const { me, count } = await api.eventBoard(id, { limit: 1 });
  if (!me) return [h("p", "muted", t("result.offBoard"))];
  return [
    figures([
      [t("result.rankOf", { n: count }), me.rank],
      [t("round.overPar"), me.over_par],
      [t("round.played"), `${me.submissions.filter(Boolean).length}/${rounds.length}`],
    ]),
    status === "open" && h("p", "centred muted", t("round.soFar")),
  ];
}
