/** A race that has yet to start: who is in, how to join, and the host's button. */

/** @import {LeagueEvent} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { fill, h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go, redraw } from "../core/router.js";
import { poll } from "../core/waiting.js";
import { entrantList } from "../events/entrants.js";
import { invitationCard } from "../events/invitation.js";
import { hasName, nameForm } from "../events/naming.js";
import { isHost } from "../events/words.js";
import { panel, waitingNote } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { showError } from "../ui/notices.js";
import { leaveRace } from "./leaving.js";

/** @type {import("../pages/race.js").StageBuilder} */
export async function lobbyStage(first, signal) {
  const list = h("div");
  const note = h("div", { role: "status" });
  const startButton = button(t("race.start"), start, { kind: "primary" });
  const leaveButton = button(t("race.leave"), () => leaveRace(first));
  const actions = h("div", "actions", leaveButton);

  /** The deal may take a moment longer than the first guest. */
  async function start() {
    await poll(
      () => api.event(first.id),
      signal,
      ({ status }) => status !== "preparing",
    );
    await api.startEvent(first.id);
    if (!signal.aborted) await go(location.pathname, { replace: true });
  }

  /** @param {LeagueEvent} race @returns {Promise<boolean>} Whether it starts by itself. */
  async function show(race) {
    const { results } = await api.entrants(race.id);
    const isAutomatic = race.starts_when_ready;
    const isStarter = !isAutomatic && isHost(race);
    update(
      list,
      entrantList(race, results, () => show(race).catch(showError)),
    );
    if (!isStarter) startButton.remove();
    else if (!startButton.parentNode) actions.prepend(startButton);
    const text = isAutomatic ? t("race.dealing") : waitingText(race, isStarter);
    if (note.textContent !== text)
      fill(note, isStarter && race.entrants > 1 ? h("p", "muted", text) : waitingNote(text));
    return isAutomatic;
  }

  const invitation = (await show(first)) ? null : await api.invitation(first.id);
  const naming = invitation && !hasName() && nameForm(t("race.saveName"), async () => redraw());
  const content = h(
    "div",
    "race-lobby",
    panel(t("race.racers"), list, note, actions),
    invitation && invitationCard(invitation, { isHost: isHost(first) }),
    h("div", "panel stack", h("p", {}, t("race.rules")), naming),
  );
  return { content, update: show, isWide: Boolean(invitation) };
}

/** @param {LeagueEvent} race @param {boolean} isStarter */
function waitingText({ host, entrants }, isStarter) {
  if (!isStarter) return host ? t("race.hostStarts", { name: host.name }) : t("event.startsOnWord");
  return t(entrants > 1 ? "race.youStart" : "race.alone");
}
