/** One private group: its week, its events, its invitation and its members. */

/** @import {Group, LeagueEvent, Listed, Named, Standings} from "../core/shapes.js" */
import { pointsColumn, rankedTable } from "../boards/ranked-list.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go, redraw } from "../core/router.js";
import { eventsPanel } from "../events/lists.js";
import { button, linkButton } from "../ui/controls.js";
import { guardedButton } from "../ui/dialogs.js";
import { copyField, field, form, NAME_FIELD } from "../ui/forms.js";
import { selfRefreshing } from "../ui/self-refreshing.js";
import { share } from "../ui/sharing.js";
import { pageHead, panel, playerLink } from "../ui/components.js";

const EVENTS = 8;

/** @type {import("../core/router.js").Page} */
export async function groupPage({ params: { group: id }, signal }) {
  const group = await api.group(id);
  const weekly = () => api.standings({ group: id, limit: 10 });
  const inside = () => Promise.all([api.group(id), api.events({ group: id, limit: EVENTS })]);
  const [week, panels] = await Promise.all([
    selfRefreshing(weekly, (reply) => weekPanel(id, reply), signal, "standings", `groups/${id}`),
    selfRefreshing(inside, (reply) => groupPanels(...reply), signal, `groups/${id}`),
  ]);
  panels.className = "parts";
  const content = [
    pageHead(h("bdi", {}, group.name)),
    week,
    panels,
    managePanel(group, isOwnerOf(group)),
  ];
  return { title: group.name, content };
}

/** @param {Group} group */
const isOwnerOf = ({ owner }) => owner === me()?.id;

/** @param {string} id @param {Standings} week */
function weekPanel(id, week) {
  const boards = [
    linkButton(t("group.today"), `/board?group=${id}`, { kind: "small" }),
    linkButton(t("group.standings"), `/standings?group=${id}`, { kind: "small" }),
  ];
  const table = rankedTable(week, [pointsColumn()], t("standings.empty"));
  return panel(t("group.week"), table, h("div", "actions", boards));
}

/** @param {Group} group @param {Listed<LeagueEvent>} events */
function groupPanels(group, events) {
  const members = group.members.map((member) => memberRow(member, group, isOwnerOf(group)));
  const count = h("p", "muted", t("members", { n: group.size }));
  return [
    eventsPanel(events.results, group.id),
    invitePanel(group, isOwnerOf(group)),
    panel(t("group.members"), count, h("ul", "rows", members)),
  ];
}

/** @param {Group} group @param {boolean} isOwner */
function invitePanel({ id, invite }, isOwner) {
  const link = `${location.origin}/join#${invite}`;
  const send = button(t("group.invite"), () => share(link), { kind: "primary", symbol: "share" });
  const replace = guardedButton(t("group.replace"), t("group.replaceWarning"), () =>
    api.replaceInvite(id).then(redraw),
  );
  return panel(
    t("group.invitation"),
    copyField(t("group.link"), link),
    h("div", "actions", send, isOwner && replace),
  );
}

/** @param {Named} member @param {Group} group @param {boolean} canRemove */
function memberRow(member, { id, owner }, canRemove) {
  const warning = t("group.removeWarning", { name: member.name });
  const remove = () => api.removeMember(id, member.id).then(redraw);
  const end =
    member.id === owner
      ? h("span", "tag", t("group.owner"))
      : canRemove && guardedButton(t("group.remove"), warning, remove, "small");
  return h("li", "row", playerLink(member), end);
}

/** @param {Group} group @param {boolean} isOwner */
function managePanel({ id, name, size }, isOwner) {
  const toList = () => go("/groups", { replace: true });
  const nameField = field(t("groups.name"), { ...NAME_FIELD, value: name });
  const rename = form([nameField], t("rename"), (values) =>
    api.renameGroup(id, values.name).then(redraw),
  );
  const warning = t(
    size === 1 ? "group.leaveLast" : isOwner ? "group.leaveOwner" : "group.leaveWarning",
  );
  const leave = guardedButton(t("group.leave"), warning, () =>
    api.removeMember(id, me()?.id ?? 0).then(toList),
  );
  const dissolve = guardedButton(
    t("group.dissolve"),
    t("group.dissolveWarning"),
    () => api.dissolveGroup(id).then(toList),
    "warning",
  );
  return panel(
    t("group.manage"),
    isOwner && rename,
    h("div", "actions", leave, isOwner && dissolve),
  );
}
