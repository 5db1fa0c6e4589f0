/** Waiting for rivals. Opening the page with a `ruleset` joins the queue, and leaving it cancels. */

/** @import {Queue} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { follow } from "../core/live.js";
import { go, redraw } from "../core/router.js";
import { raceCard } from "../races/race-card.js";
import { pageHead, panel, waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { showError, toast } from "../ui/notices.js";
import { rulesetName } from "../ui/words.js";

const POLL_MS = 1000;

/** @type {import("../core/router.js").Page} */
export async function quickRacePage({ query, signal }) {
  const rulesets = (await api.activeRulesets()).map(({ id }) => id);
  const ruleset = rulesets.find((id) => id === query.ruleset);
  const title = t("race.quick");
  const rivals = panel(
    t("queue.rivals"),
    h("p", "muted", t("queue.people")),
    h("p", "muted", t("queue.house")),
    h("div", "actions", linkButton(t("ratings"), "/ratings", { kind: "small" })),
  );
  if (!ruleset) return { title, content: [pageHead(title), raceCard(rulesets), rivals] };

  const path = location.pathname;
  let isWaiting = true;
  /** A player who has wandered off would otherwise lose a rated race unawares. */
  const withdraw = () => isWaiting && location.pathname !== path && cancel().catch(showError);
  /** @returns {Promise<boolean>} Whether it was in time. */
  async function cancel() {
    const { event } = await api.leaveQueue();
    isWaiting = false;
    if (!event) return true;
    toast(t("queue.tooLate"));
    await go(`/race/${event}`, { replace: !signal.aborted });
    return false;
  }

  const joined = await api.joinQueue(ruleset);
  if (joined.event) return { redirect: `/race/${joined.event}` };
  signal.addEventListener("abort", withdraw);
  if (signal.aborted) withdraw();
  // The tab is closing, so there is nobody to tell of a failure.
  addEventListener("pagehide", () => isWaiting && api.leaveQueue().catch(() => {}), { signal });

  let isCancelling = false;
  async function cancelAndGoHome() {
    isCancelling = true;
    if (await cancel().finally(() => (isCancelling = false))) await go("/", { replace: true });
  }
  const status = h("div", { class: "stack", role: "status" }, waitingNote(t("queue.looking")));
  const actions = h("div", "actions", button(t("cancel"), cancelAndGoHome));
  /** @param {Queue} queue */
  function show({ event, waiting }) {
    isWaiting = waiting;
    if (waiting || isCancelling) return;
    if (event) return go(`/race/${event}`, { replace: true });
    fill(status, h("p", {}, t("queue.over")));
    fill(actions, button(t("queue.again"), redraw, { kind: "gold" }));
  }
  follow("races/queue", api.queue, show, signal, { pollMs: POLL_MS });

  const heading = h("div", {}, h("p", {}, rulesetName(ruleset)), h("h1", {}, title));
  return {
    title,
    content: [h("section", "banner felt race-banner", heading, status, actions), rivals],
  };
}
