/** What the host can do with an event. */

import * as api from "../core/api.js";
import { msUntil } from "../core/clock.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/router.js";
import { button, enable, linkButton } from "../ui/controls.js";
import { confirmed, guardedButton, openDialog } from "../ui/dialogs.js";
import { form } from "../ui/forms.js";
import { toast } from "../ui/notices.js";
import { panel } from "../ui/components.js";
import { atFields, lengthField, minutesIn } from "./fields.js";
import { formatMinutes, formatWhen, isHost, isOver } from "./words.js";

export const COUNTDOWN_MS = 5000;
const MINUTES_TO_ADD = 5;

/** Whether I host it, and its countdown has yet to begin. @param {Api.LeagueEvent} event */
export function canEdit(event) {
  const { status, opens_at } = event;
  const isStarting = opens_at && msUntil(opens_at) <= COUNTDOWN_MS;
  return isHost(event) && !isStarting && (status === "waiting" || status === "preparing");
}

/** @param {Api.LeagueEvent} event */
export function startButton(event) {
  const { id, status, opens_at } = event;
  if (!canEdit(event)) return null;
  const action = t("host.start");
  async function start() {
    const text = opens_at && t("host.startEarly", { when: formatWhen(opens_at) });
    if (text && !(await confirmed({ text, action }))) return;
    await api.startEvent(id);
    await redraw();
  }
  const element = button(action, start, { kind: "gold", id: "start" });
  enable(element, status === "waiting");
  return element;
}

/** @param {Api.LeagueEvent} event */
export function hostPanel(event) {
  if (!isHost(event) || isOver(event)) return null;
  const { id, locked, status } = event;
  const lock = () => api.lockEvent(id, !locked).then(redraw);
  const end = () => api.endEvent(id).then(redraw);
  const cancel = () => api.cancelEvent(id).then(redraw);
  const actions = [
    screenLink(event),
    canEdit(event) && linkButton(t("host.edit"), `/events/${id}/edit`),
    button(t(locked ? "host.unlock" : "host.lock"), lock, { id: "lock" }),
    button(t("host.addTime"), () => askForTime(event), { id: "add-time" }),
    copyLink(event),
    status === "open" && guardedButton(t("host.end"), t("host.endWarning"), end, "warning"),
    guardedButton(t("host.cancel"), t("host.cancelWarning"), cancel, "warning"),
  ];
  return panel(t("host"), h("div", "actions", actions));
}

/** @param {Api.LeagueEvent} event @param {string} [kind] */
export const screenLink = ({ id }, kind) =>
  linkButton(t("screen"), `/events/${id}/screen`, { kind });

/** @param {Api.LeagueEvent} event @param {string} [kind] */
export const copyLink = ({ id }, kind) =>
  linkButton(t("host.copy"), `/events/new?copy=${id}`, { kind });

/** @param {Api.LeagueEvent} event */
function askForTime({ id, player_minutes }) {
  const fields = [
    lengthField(t("host.timeToAdd"), MINUTES_TO_ADD),
    player_minutes !== null && h("p", "muted", t("host.ownClocksToo")),
  ];
  const add = form(fields, t("host.addTime"), async (typed) => {
    await api.extendEvent(id, minutesIn(typed)).catch(atFields);
    dialog.close();
    toast(t("host.added", { length: formatMinutes(minutesIn(typed)) }));
    await redraw();
  });
  const dialog = openDialog(t("host.addTime"), add);
}
