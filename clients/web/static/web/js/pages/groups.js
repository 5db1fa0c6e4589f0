/** The visitor's private groups, and the page that an invitation leads to. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { signInOffer } from "../events/code-form.js";
import { field, form, NAME_FIELD } from "../ui/forms.js";
import { linkRow, listPanel, panel, titledView } from "../ui/components.js";

export const groupRows = async () =>
  (await api.groups()).map(({ id, name, size }) =>
    linkRow(`/groups/${id}`, h("bdi", {}, name), t("members", { n: size })),
  );

/** @type {Page} */
export async function groupsPage({ redrawEachMinute }) {
  redrawEachMinute();
  const rows = await groupRows();
  const create = form([field(t("groups.name"), NAME_FIELD)], t("groups.create"), async ({ name }) =>
    go(`/groups/${(await api.createGroup(name)).id}`),
  );
  return titledView(t("nav.groups"), t("groups.about"), [
    listPanel(t("groups.mine"), rows),
    panel(t("groups.new"), create),
  ]);
}

/**
 * The invitation is in the fragment, which browsers never send, so it reaches no log.
 * @type {Page}
 */
export async function joinPage() {
  const invite = location.hash.slice(1);
  if (!invite) return { redirect: "/groups" };

  const { name, size } = await api.previewGroup(invite).catch(explainStaleInvite);

  async function join() {
    const group = await api.joinGroup(invite).catch(explainStaleInvite);
    await go(`/groups/${group.id}`, { replace: true });
  }
  const player = me();
  const who = h("p", {}, player ? t("join.as", { name: player.name }) : t("join.asGuest"));
  return titledView(t("join.title"), t("groups.about"), [
    panel(
      h("bdi", {}, name),
      h("p", "muted", t("members", { n: size })),
      form([who], t("join"), join),
    ),
    signInOffer(),
  ]);
}

/** @param {unknown} error @returns {never} */
function explainStaleInvite(error) {
  throw codeOf(error) === "not_found" ? new ApiError({ code: "stale_invite", status: 404 }) : error;
}
