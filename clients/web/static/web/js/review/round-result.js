/** What the result of an event's round shows in place of a daily's rank, points and share text. */

/** @import {EventBoard, LeagueEvent, Submission} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { eventAddress } from "../events/words.js";
import { figures } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { selfRefreshing } from "../ui/self-refreshing.js";

/** @param {LeagueEvent} event @param {Submission} result */
export function stepsAfterRound(event, { challenge }) {
  const next = nextRound(event);
  const label = t(event.kind === "race" ? "round.toRace" : "round.toEvent");
  return [
    next && linkButton(t("round.next"), `/play/${next.challenge}`, { kind: "gold" }),
    linkButton(label, eventAddress(event), { kind: next ? "" : "gold" }),
    event.status === "closed" && [
      linkButton(t("result.again"), `/play/${challenge}`),
      linkButton(t("solution"), `/solution/${challenge}`),
    ],
  ];
}

/** @param {LeagueEvent} event */
function nextRound({ status, me, rounds }) {
  if (status !== "open" || !me?.closes_at || msUntil(me.closes_at) <= 0) return undefined;
  return rounds.find((_, index) => !me.games[index]?.finished);
}

/** @param {LeagueEvent} event @param {Submission} result @param {AbortSignal} signal */
export async function eventStanding({ id, status, rounds }, { ranked }, signal) {
  if (!ranked) return h("p", "muted", t("round.practice"));
  /** @param {EventBoard} board */
  const draw = ({ me, count }) =>
    me
      ? [
          figures([
            [t("result.rankOf", { n: count }), me.rank],
            [t("round.overPar"), me.over_par],
            [t("round.played"), `${me.submissions.filter(Boolean).length}/${rounds.length}`],
          ]),
          status === "open" && h("p", "centred muted", t("round.soFar")),
        ]
      : h("p", "muted", t("result.offBoard"));
  return selfRefreshing(() => api.eventBoard(id, { limit: 1 }), draw, signal, `events/${id}`);
}
