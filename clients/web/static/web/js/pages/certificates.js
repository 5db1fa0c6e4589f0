/** Certificates to print, one to a page: a cup's, a week's or a season's, or one player's of those. */

/** @import {Trophy} from "../core/shapes.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import * as api from "../cups/api.js";
import { medal, trophyWords } from "../cups/trophies.js";
import { loadCups } from "../cups/words.js";
import { logo } from "../league/look.js";
import { actionRow, emptyNote, pageHead } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { leagueName } from "../ui/words.js";

/** @type {import("../core/router.js").Page} */
export async function certificatesPage({ query: { cup, period, player }, redrawEachMinute }) {
  redrawEachMinute();
  const [found] = await Promise.all([
    player ? api.trophiesOf(player) : api.trophies({ cup, period }),
    loadCups(),
  ]);
  const won = found.filter((each) => !player || (cup ? each.cup === cup : each.period === period));
  const actions = actionRow(
    won.length > 0 && button(t("sheet.print"), () => print(), { kind: "primary" }),
    cup && linkButton(t("cup.back"), `/cups/${cup}`),
  );
  const content = h(
    "div",
    "parts certificates",
    pageHead(t("certificates"), null, actions),
    won.length ? won.map(certificate) : emptyNote(t("certificates.none")),
  );
  return { title: t("certificates"), content };
}

/** @param {Trophy} trophy */
function certificate(trophy) {
  const { title, of, when } = trophyWords(trophy);
  const sheet = h(
    "div",
    {},
    h("p", "issuer", logo(), h("bdi", {}, leagueName())),
    medal(trophy),
    h("h2", {}, title),
    h("p", "holder", h("bdi", {}, trophy.player.name)),
    h("p", "contest", of),
    trophy.gain !== null && h("p", {}, t("certificate.gain", { gain: trophy.gain })),
    h("p", {}, when),
    h("p", "signature", t("certificate.organiser")),
  );
  return h("article", "certificate", sheet);
}
