/** Certificates to print, one to a page: a cup's, a week's or a season's, or one player's of those. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import * as api from "../cups/api.js";
import { medal, trophyWords } from "../cups/trophies.js";
import { logo } from "../league/look.js";
import { actionRow, emptyNote, pageHead } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { printButton } from "../ui/displays.js";
import { leagueName } from "../ui/words.js";

/** @type {Page} */
export async function certificatesPage({ query: { cup, period, player }, redrawEachMinute }) {
  redrawEachMinute();
  const [found] = await Promise.all([
    player ? api.trophiesOf(player) : api.trophies({ cup, period }),
    useFeature("cups"),
  ]);
  const won = found.filter((each) => !player || (cup ? each.cup === cup : each.period === period));
  const actions = actionRow(
    won.length > 0 && printButton("primary"),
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

/** @param {Api.Trophy} trophy */
function certificate(trophy) {
  const { title, of, when } = trophyWords(trophy);
  const sheet = h(
    "div",
    {},
    h("p", "issuer beside", logo(), h("bdi", {}, leagueName())),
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
