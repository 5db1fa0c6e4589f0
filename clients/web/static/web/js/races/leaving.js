import * as api from "../core/api.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { confirmed } from "../ui/dialogs.js";

/**
 * Asks first. Nothing else takes a player out of a race: not Back, nor closing the tab.
 * @param {Api.LeagueEvent} race
 */
export async function leaveRace({ id, status }) {
  const text = t(status === "open" ? "race.leaveOpen" : "race.leaveLobby");
  if (!(await confirmed({ text, action: t("race.leave"), danger: true }))) return;
  await api.leaveEvent(id);
  await go("/", { replace: true });
}
