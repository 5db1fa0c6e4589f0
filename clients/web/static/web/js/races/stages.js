/** The stages of a race between its lobby and its results. */

/** @import {GameProgress, LeagueEvent} from "../core/shapes.js" */
/** @import {Stage} from "../pages/race.js" */
import * as api from "../core/api.js";
import { clock } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { followEvent } from "../core/live.js";
import { clockTo } from "../events/words.js";
import { confetti } from "../review/confetti.js";
import { emptyNote, panel, waitingNote } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { rulesetBlurb } from "../ui/words.js";
import { RivalList } from "./rival-list.js";

/** @type {Stage} */
export async function countdownStage(race) {
  // Fetched now, or a slow connection would cost its player the first seconds.
  Promise.all([import("../pages/game.js"), import("../play/round.js")]).catch(() => {});
  const rivals = new RivalList((await api.entrants(race.id)).results, 1, null);
  const figure = clock(race.opens_at ?? race.now, (ms) =>
    ms > 0 ? `${Math.ceil(ms / 1000)}` : t("race.go"),
  );
  const banner = h(
    "section",
    "banner felt race-banner",
    h("h2", {}, t("race.getReady")),
    h("p", { class: "race-count", role: "timer", "aria-live": "assertive" }, figure),
    h("p", {}, rulesetBlurb(race.rounds[0].ruleset)),
  );
  return [banner, panel(t("race.racers"), rivals.element)];
}

/**
 * For a player who has finished, while the others play on.
 * @type {Stage}
 */
export async function runningStage(race, { keep, signal }) {
  const [entrants, { progress }, rulesets] = await Promise.all([
    api.entrants(race.id),
    api.eventProgress(race.id),
    keep("rulesets", api.rulesets),
  ]);
  const [{ ruleset, par }] = race.rounds;
  const rivals = keep(`rivals ${race.entrants}`, () => {
    const opening = rulesets.find(({ id }) => id === ruleset)?.opening_score;
    const list = new RivalList(entrants.results, 1, par, opening);
    list.show(progress);
    followEvent(race.id, (state) => list.show(state.progress), signal);
    return list.element;
  });
  const isOpen = race.status === "open";
  return [
    isUnbeatable(race, progress) &&
      h(
        "section",
        "banner felt race-banner",
        keep("confetti", confetti),
        h("h2", {}, t("race.won")),
      ),
    panel(
      t("race.scores"),
      isOpen && clockTo(t("round.timeLeft"), race.closes_at ?? ""),
      rivals,
      waitingNote(t(isOpen ? "race.othersPlay" : "race.checking")),
    ),
  ];
}

/**
 * Whether I was the first to reach a par that nobody can better.
 * @param {LeagueEvent} race
 * @param {GameProgress[]} progress The best first, and of equals the earliest.
 */
const isUnbeatable = ({ entrants, rounds: [{ par, par_proven }] }, [leader]) =>
  entrants > 1 && par_proven && leader?.best_score === par && leader.player.id === me()?.id;

/** @type {Stage} */
export const cancelledStage = async () => [
  emptyNote(t("race.cancelled")),
  h("p", "centred", linkButton(t("trouble.home"), "/")),
];
