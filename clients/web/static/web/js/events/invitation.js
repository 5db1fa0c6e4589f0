/** The three ways into an event or a race: its code, its QR code and its link. */

import * as api from "../core/api.js";
import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { panel } from "../ui/components.js";
import { button } from "../ui/controls.js";
import { copyField } from "../ui/forms.js";
import { share } from "../ui/sharing.js";
import { isHost } from "./words.js";

const QUIET_ZONE = 4; // the light margin that a scanner needs, in squares
const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {Api.Invitation} invitation @param {string} [label] */
export function qrCode({ qr }, label = t("invite.qr")) {
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) =>
        `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  const size = qr.length + 2 * QUIET_ZONE;
  return svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000" }),
  );
}

/**
 * Where to go, and what to type there.
 * @param {Api.Invitation} invitation
 */
export function codeToType({ url, code }) {
  const { host, pathname } = new URL(url);
  return h(
    "p",
    "code-to-type",
    h("span", "muted", t("invite.goTo")),
    h("strong", "address", host + pathname),
    h("span", "muted", t("invite.type")),
    h("strong", { class: "event-code", translate: "no" }, code.replace(/.{4}(?=.)/g, "$& ")),
  );
}

/** @param {string} url */
export const localhostWarning = (url) =>
  THIS_COMPUTER.test(new URL(url).hostname) && h("p", "callout", t("invite.localhost"));

/** @param {Api.LeagueEvent} event @param {Visit} visit */
export async function invitationCard(event, { keep }) {
  const invitation = await keep("invitation", () => api.invitation(event.id));
  const { url } = invitation;
  const send = button(t("group.invite"), () => share(url), { symbol: "share" });
  const words = h("div", "stack", codeToType(invitation), copyField(t("invite.link"), url), send);
  return panel(
    t("group.invitation"),
    isHost(event) && localhostWarning(url),
    h("div", "invitation cluster", qrCode(invitation), words),
  );
}
