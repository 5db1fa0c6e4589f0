/** What an event or a race adds to the table: the time left, the rivals, and the end of time. */

/** @import {Session} from "./session.js" */
import { everyTick } from "../core/clock.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { followEvent } from "../core/live.js";
import { go } from "../core/router.js";
import { pause } from "../core/waiting.js";
import { eventAddress } from "../events/words.js";
import { leaveRace } from "../races/leaving.js";
import { RivalList } from "../races/rival-list.js";
import { timeLeft } from "../races/time-left.js";
import { waitingNote } from "../ui/components.js";
import { button, iconButton } from "../ui/controls.js";
import { showError, toast } from "../ui/notices.js";
import { roundName } from "./round-name.js";
import { openingScore } from "./scoreboard.js";

const TIME_UP_SHOWN_MS = 4000;

export class Round {
  /** @type {HTMLElement | null} */
  rivals = null;
  timeUpNotice = h("div", { class: "time-up", role: "alert" });
  #clock = timeLeft();
  #isConcluded = false;
  #list;
  #event;
  #attempt;
  #signal;

  /**
   * @param {Api.LeagueEvent} event
   * @param {Api.Entrant[]} entrants Listed even before they have opened the game.
   * @param {Api.Attempt} attempt
   * @param {AbortSignal} signal
   */
  constructor(event, entrants, attempt, signal) {
    this.#event = event;
    this.#attempt = attempt;
    this.#signal = signal;
    this.#list = new RivalList(entrants, attempt.round, attempt.par, openingScore(attempt));
    const name = roundName(event, attempt.round);
    this.name = attempt.ranked ? name : `${t("status.practice")} · ${name}`;
    /** Where a finished game leads, in place of its result. */
    this.raceAddress = attempt.ranked && event.kind === "race" ? eventAddress(event) : null;
    this.exit = this.raceAddress
      ? iconButton(t("race.leave"), "close", () => leaveRace(event).catch(showError))
      : eventAddress(event);
    if (attempt.ranked)
      this.rivals = h("div", "rival-bar stack", this.#clock.element, this.#list.element);
  }

  /** @param {Session} session @param {() => void} redraw */
  follow(session, redraw) {
    if (!this.#attempt.ranked) return;
    let { closes_at: closesAt } = this.#event;
    /** @param {Api.Progress} state */
    const receive = (state) => {
      if (state.status === "cancelled") return this.#goToEvent();
      this.#list.show(state.progress);
      // The game knows when this player's own time is up.
      if (state.closes_at !== closesAt) session.refresh().catch(showError);
      closesAt = state.closes_at;
    };
    followEvent(this.#event.id, receive, this.#signal, () => {
      toast(t("round.removed"));
      go("/", { replace: true });
    });

    let wasTimeUp = false;
    everyTick(() => {
      this.#clock.show(session.attempt.closes_at);
      if (session.isTimeUp === wasTimeUp || this.#isConcluded) return;
      wasTimeUp = session.isTimeUp;
      this.#showNotice(wasTimeUp && waitingNote(t("round.checking")));
      if (wasTimeUp) session.finishAtTimeUp().catch(showError);
      else redraw();
    }, this.#signal);
  }

  /** @param {number} score The best drawn, which is ahead of what the server has told the rivals. */
  showMyScore(score) {
    const player = me();
    if (player) this.#list.showMine({ player, bot: player.bot, house: false }, score);
  }

  /** @param {Api.Submission | null} submission Null if no move was made in time. */
  showTimeUp(submission) {
    if (this.#isConcluded || this.#signal.aborted) return;
    this.#isConcluded = true;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const text = submission ? t("round.counts", { score: submission.score }) : t("round.lapsed");
    const next = button(t("continue"), () => this.#goToEvent(), { kind: "gold" });
    this.#showNotice([h("p", {}, text), next]);
    // Not the button, which a player who is still pressing Enter would never see.
    this.timeUpNotice.querySelector("h2")?.focus();
    if (this.raceAddress)
      pause(TIME_UP_SHOWN_MS, this.#signal).then(() => this.#goToEvent(), showError);
  }

  /** @param {Child} content False takes the notice away. */
  #showNotice(content) {
    const title = h("h2", { tabindex: -1 }, t("round.timeUp"));
    fill(this.timeUpNotice, content && h("div", "stack", title, content));
  }

  #goToEvent() {
    return go(eventAddress(this.#event), { replace: true });
  }
}
