/** One private group: its week, its events, its invitation and its members. */

import { pointsColumn, rankedTable } from "../boards/ranked-list.js";
import * as api from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { h } from "../core/dom.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go, redraw } from "../core/router.js";
import { cupsPanel } from "../cups/lists.js";
import { eventsPanel } from "../events/lists.js";
import { button, linkButton } from "../ui/controls.js";
import { guardedButton } from "../ui/dialogs.js";
import { copyField, field, form, NAME_FIELD } from "../ui/forms.js";
import { share } from "../ui/sharing.js";
import { actionRow, noticeView, pageHead, panel, playerLink } from "../ui/components.js";

const EVENTS = 8;

/** @type {Page} */
export async function groupPage({ params: { group: id }, follow, redrawEachMinute }) {
  follow(`groups/${id}`);
  follow("standings");
  redrawEachMinute();
  try {
    return await groupView(await api.group(id));
  } catch (error) {
    if (codeOf(error) !== "not_found") throw error;
    const back = linkButton(t("groups.mine"), "/groups", { kind: "primary" });
    return { ...noticeView(t("group.outside"), t("group.outsideWhy"), back), stage: "outside" };
  }
}

/** @param {Api.Group} group */
async function groupView(group) {
  const { id, name, size } = group;
  const [week, events, cups] = await Promise.all([
    api.standings({ group: id, limit: 10 }),
    api.events({ group: id, limit: EVENTS }),
    cupsPanel(group),
  ]);
  const isOwner = group.owner === me()?.id;
  const boards = actionRow(
    linkButton(t("group.today"), `/standings?period=day&group=${id}`, { kind: "small" }),
    linkButton(t("group.standings"), `/standings?group=${id}`, { kind: "small" }),
  );
  const members = group.members.map((member) => memberRow(member, group, isOwner));
  const count = h("p", "muted", t("members", { n: size }));
  const content = [
    pageHead(h("bdi", {}, name)),
    panel(t("group.week"), rankedTable(week, [pointsColumn()], t("standings.empty")), boards),
    eventsPanel(events.results, id),
    cups,
    invitePanel(group, isOwner),
    panel(t("group.members"), count, h("ul", "rows", members)),
    managePanel(group, isOwner),
  ];
  return { title: name, content };
}

/** @param {Api.Group} group @param {boolean} isOwner */
function invitePanel({ id, invite }, isOwner) {
  const link = publicUrl(`/join#${invite}`);
  const send = button(t("group.invite"), () => share(link), { kind: "primary", symbol: "share" });
  const replace = guardedButton(t("group.replace"), t("group.replaceWarning"), () =>
    api.replaceInvite(id).then(redraw),
  );
  return panel(
    t("group.invitation"),
    copyField(t("group.link"), link),
    actionRow(send, isOwner && replace),
  );
}

/** @param {Api.Named} member @param {Api.Group} group @param {boolean} canRemove */
function memberRow(member, { id, owner }, canRemove) {
  const warning = t("group.removeWarning", { name: member.name });
  const remove = () => api.removeMember(id, member.id).then(redraw);
  const end =
    member.id === owner
      ? h("span", "tag", t("group.owner"))
      : canRemove && guardedButton(t("group.remove"), warning, remove, "small");
  return h("li", "row", playerLink(member), end);
}

/** @param {Api.Group} group @param {boolean} isOwner */
function managePanel({ id, name, size }, isOwner) {
  const toList = () => go("/groups", { replace: true });
  const nameField = field(t("groups.name"), { ...NAME_FIELD, value: name });
  const rename = form([nameField], t("rename"), (values) =>
    api.renameGroup(id, values.name).then(redraw),
  );
  rename.id = `rename-${name}`; // a redraw would keep a form that has been typed in
  const warning = t(
    size === 1 ? "group.leaveLast" : isOwner ? "group.leaveOwner" : "group.leaveWarning",
  );
  const leave = () => api.removeMember(id, me()?.id ?? 0).then(toList);
  const dissolve = () => api.dissolveGroup(id).then(toList);
  const actions = actionRow(
    guardedButton(t("group.leave"), warning, leave),
    isOwner && guardedButton(t("group.dissolve"), t("group.dissolveWarning"), dissolve, "warning"),
  );
  return panel(t("group.manage"), isOwner && rename, actions);
}
