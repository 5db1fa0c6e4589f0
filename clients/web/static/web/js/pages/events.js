/** The list of events, and the page that makes one. */

import * as api from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { codeForm } from "../events/code-form.js";
import { canEdit } from "../events/hosting.js";
import { localhostWarning } from "../events/invitation.js";
import { eventRow, isMine, soonestFirst } from "../events/lists.js";
import { defaultSettings, settingsOf, setupForm } from "../events/setup-form.js";
import { isOver } from "../events/words.js";
import { linkButton } from "../ui/controls.js";
import { actionRow, listPanel, pageHead, panel, titledView } from "../ui/components.js";

const PAGE_SIZE = 25;

/** @type {Page} */
export async function eventsPage({ query: { before }, redrawEachMinute }) {
  const [current, page] = await Promise.all([
    before ? { results: [] } : api.events({ kind: "event", current: "true" }),
    api.events({ kind: "event", before, limit: PAGE_SIZE }),
  ]);
  redrawEachMinute();
  const coming = soonestFirst(current.results);
  const ofGroups = coming.filter((event) => !isMine(event) && event.group);
  const forAll = coming.filter((event) => !isMine(event) && !event.group);
  const older = page.next && withQuery("/events", { before: api.queryOf(page.next).before });
  const content = [
    pageHead(
      t("events"),
      t("events.about"),
      linkButton(t("events.new"), "/events/new", { kind: "primary" }),
    ),
    listPanel(t("events.mine"), coming.filter(isMine).map(eventRow)),
    listPanel(t("events.ofGroups"), ofGroups.map(eventRow)),
    listPanel(t("events.public"), forAll.map(eventRow)),
    !before && panel(t("code.title"), codeForm()),
    listPanel(t("events.past"), page.results.filter(isOver).map(eventRow)),
    older && actionRow(linkButton(t("events.older"), older)),
  ];
  return { title: t("events"), content };
}

/** @type {Page} */
export async function newEventPage({ query: { copy, group = null } }) {
  const [rulesets, groups, original] = await Promise.all([
    api.activeRulesets(),
    api.groups(),
    copy?.match(/^[\w-]+$/) && api.event(copy),
  ]);
  const settings = original ? settingsOf(original) : { ...defaultSettings(), group };
  const ids = rulesets.map(({ id }) => id);
  settings.rulesets = settings.rulesets.map((id) => (ids.includes(id) ? id : ids[0]));
  return titledView(t("events.new"), t(original ? "setup.copied" : "events.about"), [
    localhostWarning(publicUrl("/")),
    h("section", "panel", setupForm(settings, ids, groups)),
  ]);
}

/** @type {Page} */
export async function editEventPage({ params }) {
  const event = await api.event(params.event);
  if (!canEdit(event)) return { redirect: `/events/${event.id}` };
  const settings = settingsOf(event);
  const ids = (await api.activeRulesets(...settings.rulesets)).map(({ id }) => id);
  return titledView(t("host.edit"), t("host.editHelp"), [
    h("section", "panel", setupForm(settings, ids, [], event)),
  ]);
}
