/** The stages of a race between its lobby and its results. */

/** @import {StageBuilder} from "../pages/race.js" */
import * as api from "../core/api.js";
import { everyTick, msUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { poll } from "../core/waiting.js";
import { emptyNote, panel, waitingNote } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { showError } from "../ui/notices.js";
import { rulesetBlurb } from "../ui/words.js";
import { RivalList } from "./rival-list.js";
import { timeLeft } from "./time-left.js";

/** @type {StageBuilder} */
export async function countdownStage(race, signal) {
  // Fetched now, or a slow connection would cost its player the first seconds.
  import("../play/round.js").catch(() => {});
  const rivals = new RivalList((await api.entrants(race.id)).results, 1, null);
  const figure = h("b");
  let hasStarted = false;

  /** By the clock, so that the start waits for no message. */
  async function start() {
    hasStarted = true;
    await poll(
      () => api.event(race.id),
      signal,
      ({ status }) => status !== "waiting",
    );
    await go(location.pathname, { replace: true });
  }
  everyTick(() => {
    const seconds = Math.ceil(msUntil(race.opens_at ?? race.now) / 1000);
    const text = seconds > 0 ? `${seconds}` : t("race.go");
    if (figure.textContent !== text) figure.textContent = text;
    if (seconds <= 0 && !hasStarted) start().catch(showError);
  }, signal);

  const banner = h(
    "section",
    "banner felt race-banner",
    h("h2", {}, t("race.getReady")),
    h("p", { class: "race-count", role: "timer", "aria-live": "assertive" }, figure),
    h("p", {}, rulesetBlurb(race.rounds[0].ruleset)),
  );
  return { content: [banner, panel(t("race.racers"), rivals.element)] };
}

/**
 * For a player who has finished, while the others play on.
 * @type {StageBuilder}
 */
export async function runningStage(race, signal) {
  const [entrants, state, rulesets] = await Promise.all([
    api.entrants(race.id),
    api.eventProgress(race.id),
    api.rulesets(),
  ]);
  const [{ ruleset, par }] = race.rounds;
  const opening = rulesets.find(({ id }) => id === ruleset)?.opening_score;
  const rivals = new RivalList(entrants.results, 1, par, opening);
  const clock = timeLeft();
  const note = waitingNote("");
  let closesAt = race.closes_at;

  /** @param {import("../core/shapes.js").Progress} latest */
  function showProgress({ progress, status, closes_at }) {
    rivals.show(progress);
    closesAt = closes_at;
    note.textContent = t(status === "open" ? "race.othersPlay" : "race.checking");
  }
  showProgress(state);
  everyTick(() => clock.show(closesAt), signal);
  return { content: panel(t("race.scores"), clock.element, rivals.element, note), showProgress };
}

/** @type {StageBuilder} */
export const cancelledStage = async () => ({
  content: [emptyNote(t("race.cancelled")), h("p", "centred", linkButton(t("trouble.home"), "/"))],
});
