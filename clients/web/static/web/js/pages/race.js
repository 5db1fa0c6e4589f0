/** A race from its lobby to its podium. While a player has a game to play, it leads to the table. */

/** @import {Page} from "../core/router.js" */
/** @import {LeagueEvent, Progress} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { t } from "../core/i18n.js";
import { followEvent, throttled } from "../core/live.js";
import { go, redraw } from "../core/router.js";
import { retry } from "../core/waiting.js";
import { formatMinutes } from "../events/words.js";
import { lobbyStage } from "../races/lobby.js";
import { resultsStage } from "../races/results.js";
import { cancelledStage, countdownStage, runningStage } from "../races/stages.js";
import { pageHead } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";
import { gameView } from "./game.js";

/**
 * @typedef {object} Stage
 * @property {import("../core/dom.js").Leaf | import("../core/dom.js").Leaf[]} content
 * @property {boolean} [isWide]
 * @property {(race: LeagueEvent) => unknown} [update] After a change that leaves it this stage.
 * @property {(state: Progress) => void} [showProgress]
 */
/** @typedef {(race: LeagueEvent, signal: AbortSignal) => Promise<Stage>} StageBuilder */

/**
 * It waits out a fault, since the race goes on meanwhile.
 * @type {Page}
 */
export const racePage = (visit) => retry(() => raceView(visit), visit.signal);

/** @type {Page} */
async function raceView({ params, signal }) {
  const first = await api.event(params.race);
  if (first.kind !== "race") return { redirect: `/events/${first.id}` };
  if (hasGameToPlay(first)) return gameView(myGame(first), signal);
  const build = stageOf(first);
  const stage = await build(first, signal);

  async function refresh() {
    const race = await api.event(first.id);
    if (signal.aborted) return;
    if (race.rematch && !first.rematch && race.me && !race.me.left)
      await go(`/race/${race.rematch}`);
    else if (stageOf(race) !== build || hasGameToPlay(race))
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
    shape: stage.isWide ? "wide" : "narrow",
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
const hasGameToPlay = ({ status, me }) =>
  status === "open" && me !== null && !me.left && !me.removed && !me.games[0]?.finished;

/** @param {LeagueEvent} race */
function myGame({ me, rounds }) {
  const game = me?.games[0];
  return game ? api.attempt(game.attempt) : api.enter(`${rounds[0].challenge}`);
}
