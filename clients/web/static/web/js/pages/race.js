/** A race from its lobby to its podium. While a player has a game to play, it leads to the table. */

import { t } from "../core/i18n.js";
import { followedEvent } from "../events/lookup.js";
import { canPlay, roundAddress } from "../events/rounds.js";
import { formatMinutes } from "../events/words.js";
import { resultsStage } from "../races/results.js";
import { cancelledStage, countdownStage, lobbyStage, runningStage } from "../races/stages.js";
import { pageHead } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

/** @typedef {(race: Api.LeagueEvent, visit: Visit) => Promise<Leaf[]>} Stage */

/** @type {Page} */
export async function racePage(visit) {
  visit.isLive = true; // even the first load waits out a fault, since the race goes on meanwhile
  const race = await followedEvent(visit, visit.params.race, true);
  if (race.kind !== "race") return { redirect: `/events/${race.id}` };
  if (canPlay(race) && !race.me?.games[0]?.finished) return { redirect: roundAddress(race, 0) };

  const stage = stageOf(race);
  const title = t("race");
  const facts = [
    rulesetName(race.rounds[0].ruleset),
    formatMinutes(race.minutes),
    t(race.rated ? "race.rated" : "race.unrated"),
  ];
  const isWide = stage === resultsStage || (stage === lobbyStage && !race.starts_when_ready);
  return {
    title,
    content: [pageHead(title, facts.join(" · ")), await stage(race, visit)],
    shape: isWide ? "wide" : "narrow",
    stage: stage.name,
  };
}

/** @param {Api.LeagueEvent} race @returns {Stage} */
function stageOf({ status, final, opens_at }) {
  if (status === "cancelled") return cancelledStage;
  if (final) return resultsStage;
  if (status === "open" || status === "closed") return runningStage;
  return status === "waiting" && opens_at ? countdownStage : lobbyStage;
}
