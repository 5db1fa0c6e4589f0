/** A race from its lobby to its podium. While a player has a game to play, it leads to the table. */

/** @import {LeagueEvent, Progress} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { t } from "../core/i18n.js";
import { followEvent, throttled } from "../core/live.js";
import { go, redraw } from "../core/router.js";
import { formatMinutes } from "../events/words.js";
import { lobbyStage } from "../races/lobby.js";
import { resultsStage } from "../races/results.js";
import { cancelledStage, countdownStage, runningStage } from "../races/stages.js";
import { pageHead } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

/**
 * @typedef {object} Stage
 * @property {import("../core/dom.js").Leaf | import("../core/dom.js").Leaf[]} content
 * @property {(race: LeagueEvent) => unknown} [update] After a change that leaves it this stage.
 * @property {(state: Progress) => void} [showProgress]
 */
/** @typedef {(race: LeagueEvent, signal: AbortSignal) => Promise<Stage>} StageBuilder */

/** @type {import("../core/router.js").Page} */
export async function racePage({ params, signal }) {
  const first = await api.event(params.race);
  if (first.kind !== "race") return { redirect: `/events/${first.id}` };
  const table = tableAddress(first);
  if (table) return { redirect: table };
  const build = stageOf(first);
  const stage = await build(first, signal);

  async function refresh() {
    const race = await api.event(first.id);
    if (signal.aborted) return;
    if (race.rematch && !first.rematch && race.me && !race.me.left)
      await go(`/race/${race.rematch}`);
    else if (stageOf(race) !== build || tableAddress(race))
      await go(location.pathname, { replace: true });
    else await stage.update?.(race);
  }
  const refreshSoon = throttled(refresh, signal, redraw);
  let seen = "";
  /** @param {Progress} state */
  function receive(state) {
    stage.showProgress?.(state);
    if (seen !== `${state.revision} ${state.status}`) refreshSoon();
    seen = `${state.revision} ${state.status}`;
  }
  followEvent(first.id, receive, signal, redraw);

  const title = t("race");
  const facts = [rulesetName(first.rounds[0].ruleset), formatMinutes(first.minutes)];
  const head = pageHead(
    title,
    [...facts, t(first.rated ? "race.rated" : "race.unrated")].join(" · "),
  );
  return {
    title,
    content: [head, stage.content],
    shape: build === resultsStage ? "wide" : "narrow",
  };
}

/** @param {LeagueEvent} race @returns {StageBuilder} */
function stageOf({ status, final, opens_at }) {
  if (status === "cancelled") return cancelledStage;
  if (final) return resultsStage;
  if (status === "open" || status === "closed") return runningStage;
  return status === "waiting" && opens_at ? countdownStage : lobbyStage;
}

/** @param {LeagueEvent} race */
function tableAddress({ status, me, rounds }) {
  if (status !== "open" || !me || me.left || me.removed) return null;
  const [game] = me.games;
  if (!game) return `/play/${rounds[0].challenge}`;
  return game.finished ? null : `/game/${game.attempt}`;
}
