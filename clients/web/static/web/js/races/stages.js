/** The stages of a race before its results. */

/** @import {Stage} from "../pages/race.js" */
import * as api from "../core/api.js";
import { clock } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { followEvent } from "../core/live.js";
import { redraw } from "../core/router.js";
import { poll } from "../core/waiting.js";
import { entrantList } from "../events/entrants.js";
import { invitationCard } from "../events/invitation.js";
import { nameForm, needsName } from "../events/naming.js";
import { clockTo, isHost } from "../events/words.js";
import { confetti } from "../review/confetti.js";
import { emptyNote, feltBanner, panel, waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { rulesetBlurb } from "../ui/words.js";
import { leaveRace } from "./leaving.js";
import { RivalList } from "./rival-list.js";

/** Who is in, how to join, and the host's button. @type {Stage} */
export async function lobbyStage(race, visit) {
  const { id, starts_when_ready: isAutomatic } = race;
  const [entrants, invite] = await Promise.all([
    api.entrants(id),
    !isAutomatic && invitationCard(race, visit),
  ]);

  /** The deal may take a moment longer than the first guest. */
  async function start() {
    await poll(
      () => api.event(id),
      visit.signal,
      ({ status }) => status !== "preparing",
    );
    await api.startEvent(id);
    await redraw();
  }

  const isStarter = !isAutomatic && isHost(race);
  const text = isAutomatic ? t("race.dealing") : waitingText(race, isStarter);
  const note = isStarter && race.entrants > 1 ? h("p", "muted", text) : waitingNote(text);
  const actions = [
    isStarter && button(t("race.start"), start, { kind: "primary" }),
    button(t("race.leave"), () => leaveRace(race)),
  ];
  const racers = panel(
    t("race.racers"),
    entrantList(race, entrants.results),
    h("div", { role: "status" }, note),
    h("div", "actions", actions),
  );
  const naming = invite && needsName() && nameForm(t("result.saveName"), redraw);
  const rules = h("div", "panel stack", h("p", {}, t("race.rules")), naming);
  return [h("div", "race-lobby parts", racers, invite, rules)];
}

/** @param {Api.LeagueEvent} race @param {boolean} isStarter */
function waitingText({ host, entrants }, isStarter) {
  if (!isStarter) return host ? t("race.hostStarts", { name: host.name }) : t("event.startsOnWord");
  return t(entrants > 1 ? "race.youStart" : "race.alone");
}

/** @type {Stage} */
export async function countdownStage(race) {
  // Fetched now, or a slow connection would cost its player the first seconds.
  Promise.all([import("../pages/game.js"), import("../play/round.js")]).catch(() => {});
  const rivals = new RivalList((await api.entrants(race.id)).results, 1, null);
  const figure = clock(race.opens_at ?? race.now, (ms) =>
    ms > 0 ? `${Math.ceil(ms / 1000)}` : t("race.go"),
  );
  const banner = feltBanner(
    "race-banner",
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
      feltBanner("race-banner", keep("confetti", confetti), h("h2", {}, t("race.won"))),
    panel(
      t("race.scores"),
      isOpen && clockTo(t("event.timeLeft"), race.closes_at ?? ""),
      rivals,
      waitingNote(t(isOpen ? "race.othersPlay" : "race.checking")),
    ),
  ];
}

/**
 * Whether I was the first to reach a par that nobody can better.
 * @param {Api.LeagueEvent} race
 * @param {Api.GameProgress[]} progress The best first, and of equals the earliest.
 */
const isUnbeatable = ({ entrants, rounds: [{ par, par_proven }] }, [leader]) =>
  entrants > 1 && par_proven && leader?.best_score === par && leader.player.id === me()?.id;

/** @type {Stage} */
export const cancelledStage = async () => [
  emptyNote(t("race.cancelled")),
  h("p", "centred", linkButton(t("trouble.home"), "/")),
];
