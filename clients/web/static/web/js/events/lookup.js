/** Finding the event that an address names. */

/** @import {View} from "../core/router.js" */
/** @import {Visit} from "../core/visit.js" */
/** @import {LeagueEvent} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { pageHead, panel } from "../ui/components.js";
import { codeForm, signInOffer } from "./code-form.js";

/**
 * A private event looks like a missing one, so the page for both says what would open it.
 * @param {Visit} visit
 * @param {(event: LeagueEvent) => Promise<View>} view
 */
export async function withEvent({ params }, view) {
  try {
    const event = await api.event(params.event);
    return event.kind === "race" ? { redirect: `/race/${event.id}` } : await view(event);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    const title = t("trouble.missing");
    const box = panel(t("code.title"), codeForm());
    return { title, content: [pageHead(title, t("event.hidden")), box, signInOffer()] };
  }
}
