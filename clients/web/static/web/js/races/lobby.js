/** A race that has yet to start: who is in, how to join, and the host's button. */

/** @import {LeagueEvent} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { poll } from "../core/waiting.js";
import { entrantList } from "../events/entrants.js";
import { invitationCard } from "../events/invitation.js";
import { hasName, nameForm } from "../events/naming.js";
import { isHost } from "../events/words.js";
import { panel, waitingNote } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { leaveRace } from "./leaving.js";

/** @type {import("../pages/race.js").Stage} */
export async function lobbyStage(race, { keep, signal }) {
  const { id, starts_when_ready: isAutomatic } = race;
  const [entrants, invitation] = await Promise.all([
    api.entrants(id),
    !isAutomatic && keep("invitation", () => api.invitation(id)),
  ]);

  /** The deal may take a moment longer than the first guest. */
  async function start() {
    await poll(
      () => api.event(id),
      signal,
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
  const invite = invitation && invitationCard(invitation, { isHost: isHost(race) });
  const naming = invitation && !hasName() && nameForm(t("race.saveName"), redraw);
  const rules = h("div", "panel stack", h("p", {}, t("race.rules")), naming);
  return [h("div", "race-lobby", racers, invite, rules)];
}

/** @param {LeagueEvent} race @param {boolean} isStarter */
function waitingText({ host, entrants }, isStarter) {
  if (!isStarter) return host ? t("race.hostStarts", { name: host.name }) : t("event.startsOnWord");
  return t(entrants > 1 ? "race.youStart" : "race.alone");
}
