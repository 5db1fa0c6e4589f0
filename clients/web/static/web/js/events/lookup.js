/** Finding the event that a page shows, and keeping that page in step with it. */

import * as api from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { followEvent } from "../core/live.js";
import { panel, titledView } from "../ui/components.js";
import { announce } from "../ui/notices.js";
import { codeForm, signInOffer } from "./code-form.js";
import { isHost } from "./words.js";

/** Each entrant's page rests this long for each entrant, so together they ask at a steady rate. */
const REST_MS = 40;
const LONGEST_REST_MS = 20_000;
/** To ask again, when our clock has reached a moment just before the server's. */
const LAG_MS = 200;
/** Everybody needs to learn of a change to these at once. */
const URGENT = /** @type {const} */ (["status", "opens_at", "closes_at", "final"]);

/**
 * Fetch an event, and have the page redrawn when it changes or reaches one of its times.
 * @param {Visit} visit
 * @param {string} id
 * @param {boolean} [isEager] Follows every change, however large the event is, as its host does.
 */
export async function followedEvent({ keep, redrawAt, redrawIn, signal }, id, isEager = false) {
  const event = await api.event(id);
  const seen = keep("event", () => ({ event, revision: "" }));
  if (event.kind === "event" && event.status !== seen.event.status) {
    if (event.status === "open") announce(t("event.opened"));
    if (event.status === "closed") announce(t("event.closed"));
  }
  seen.event = event;

  /** @param {Api.Progress} state */
  function receive(state) {
    const rest = isEager || isHost(seen.event) ? 0 : state.entrants * REST_MS;
    if (URGENT.some((name) => state[name] !== seen.event[name])) redrawIn(0);
    else if (state.revision !== seen.revision) redrawIn(Math.min(rest, LONGEST_REST_MS));
    seen.revision = state.revision;
  }
  keep("progress", () => followEvent(id, receive, signal, () => redrawIn(0)));

  const times = [event.opens_at, event.closes_at, event.me?.closes_at];
  for (const time of times.map((each) => Date.parse(each ?? "")))
    if (time > Date.parse(event.now)) redrawAt(Math.max(time, serverNow() + LAG_MS));
  return event;
}

/**
 * A private event looks like a missing one, so the page for both says what would open it.
 * @param {Visit} visit
 * @param {(event: Api.LeagueEvent) => Promise<View>} view
 * @param {boolean} [isEager]
 */
export async function withEvent(visit, view, isEager) {
  try {
    const event = await followedEvent(visit, visit.params.event, isEager);
    return event.kind === "race" ? { redirect: `/race/${event.id}` } : await view(event);
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    const waysIn = [panel(t("code.title"), codeForm()), signInOffer()];
    return { ...titledView(t("trouble.missing"), t("event.hidden"), waysIn), stage: "missing" };
  }
}
