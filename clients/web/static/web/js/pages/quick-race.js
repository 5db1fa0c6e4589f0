/** Waiting for rivals. Opening the page with a `ruleset` joins the queue, and leaving it cancels. */

import * as api from "../core/api.js";
import { currentPath } from "../core/base.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go, reopen } from "../core/router.js";
import { raceCard } from "../races/race-card.js";
import { feltBanner, panel, titledView, waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { showError, toast } from "../ui/notices.js";
import { rulesetName } from "../ui/words.js";

const POLL_MS = 1000;

/** @type {Page} */
export async function quickRacePage({ query, signal, keep, follow }) {
  const rulesets = (await keep("rulesets", api.activeRulesets)).map(({ id }) => id);
  const ruleset = rulesets.find((id) => id === query.ruleset);
  const title = t("race.quick");
  const rivals = panel(
    t("queue.rivals"),
    h("p", "muted", t("queue.people")),
    h("p", "muted", t("queue.house")),
    h("div", "actions", linkButton(t("ratings"), "/ratings", { kind: "small" })),
  );
  if (!ruleset) return titledView(title, null, [raceCard(rulesets), rivals]);

  const place = await keep("place", () => takePlace(ruleset, signal));
  const { event, waiting } = place.event ? place : await api.queue();
  follow("races/queue", POLL_MS);
  place.waiting = waiting;
  if (event && !place.isCancelling) return { redirect: `/race/${event}` };

  const [note, action] =
    waiting || place.isCancelling
      ? [waitingNote(t("queue.looking")), button(t("cancel"), place.cancel)]
      : [h("p", {}, t("queue.over")), button(t("queue.again"), reopen, { kind: "gold" })];
  const banner = feltBanner(
    "race-banner",
    h("div", {}, h("p", {}, rulesetName(ruleset)), h("h1", {}, title)),
    h("div", { class: "stack", role: "status" }, note),
    h("div", "actions", action),
  );
  return { title, content: [banner, rivals] };
}

/**
 * The place is given up with the page, or a player who has wandered off would lose a rated race.
 * @param {string} ruleset
 * @param {AbortSignal} signal
 */
async function takePlace(ruleset, signal) {
  const path = currentPath();
  const place = { ...(await api.joinQueue(ruleset)), isCancelling: false, cancel };

  /** @returns {Promise<boolean>} Whether it was in time. */
  async function leave() {
    const { event } = await api.leaveQueue();
    place.waiting = false;
    if (!event) return true;
    toast(t("queue.tooLate"));
    await go(`/race/${event}`, { replace: !signal.aborted });
    return false;
  }
  async function cancel() {
    place.isCancelling = true;
    if (await leave().finally(() => (place.isCancelling = false))) await go("/", { replace: true });
  }
  const withdraw = () => place.waiting && currentPath() !== path && leave().catch(showError);
  signal.addEventListener("abort", withdraw);
  if (signal.aborted) withdraw();
  // The tab is closing, so there is nobody to tell of a failure.
  const onClosing = () => place.waiting && api.leaveQueue().catch(() => {});
  addEventListener("pagehide", onClosing, { signal });
  return place;
}
