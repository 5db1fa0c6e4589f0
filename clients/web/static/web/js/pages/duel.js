/** Where a duel's link leads, one duel, and all of mine. */

import { queryOf } from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf, withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { currentAddress } from "../core/router.js";
import * as api from "../duels/api.js";
import { duelCard, goToTurn } from "../duels/card.js";
import { duelRow } from "../duels/lists.js";
import { dealOf } from "../duels/words.js";
import { signInOffer } from "../events/code-form.js";
import { codeInAddress } from "../ui/codes.js";
import { actionRow, feltBanner, panel, playerName, titledView } from "../ui/components.js";
import { button, emptyOffer, linkButton } from "../ui/controls.js";
import { toCopy } from "../ui/sharing.js";
import { errorText, rulesetBlurb } from "../ui/words.js";

/** @type {Page} */
export async function duelLinkPage() {
  const code = codeInAddress();
  const [offer] = await Promise.all([api.preview(code).catch(whyNot), useFeature("duels")]);
  const title = t("duel");
  if (offer instanceof ApiError) {
    const why = offer.status === 409 ? errorText(offer) : t("duel.wrongLink");
    return titledView(title, null, [emptyOffer(why, t("duel.playToday"), "/")]);
  }
  if (offer.match) return { redirect: `/duels/${offer.match}` };
  if (offer.player.id === me()?.id) {
    const own = panel(t("error.own_duel"), toCopy(t("invite.link"), publicUrl(currentAddress())));
    return titledView(title, dealOf(offer), [own]);
  }
  return { title, content: [invitation(offer, code), signInOffer()] };
}

/** @param {ApiError} error */
function whyNot(error) {
  if (/^(not_found|invalid_request|duel_)/.test(codeOf(error) ?? "")) return error;
  throw error;
}

/** @param {Api.DuelPreview} offer @param {string} code */
function invitation(offer, code) {
  const { player, score, ruleset, date, ranked } = offer;
  const play = async () => goToTurn(await api.join(code), { replace: true });
  return feltBanner(
    "duel",
    h("p", {}, `${t("duel")} · ${dealOf(offer)}`),
    h("h1", {}, h("bdi", {}, playerName(player)), t("duel.offer", { score })),
    h("p", {}, rulesetBlurb(ruleset)),
    h("p", "muted small-print", t(ranked ? "duel.ranked" : date ? "duel.late" : "duel.practice")),
    actionRow(button(t("play"), play, { kind: "gold" }), linkButton(t("rules"), "/rules")),
  );
}

/** @type {Page} */
export async function duelPage(visit) {
  const [duel] = await Promise.all([api.duel(visit.params.match), useFeature("duels")]);
  const links = actionRow(
    duel.submission && linkButton(t("review"), `/result/${duel.submission}?review=1`),
    linkButton(t("duels.all"), "/duels"),
  );
  return { title: t("duel"), content: [duelCard(duel, visit, "h1"), links] };
}

/** @type {Page} */
export async function duelsPage({ query: { before }, redrawEachMinute }) {
  const [{ results, next }] = await Promise.all([api.myDuels({ before }), useFeature("duels")]);
  redrawEachMinute();
  const list = results.length
    ? h("ul", "panel rows", results.map(duelRow))
    : emptyOffer(t("duels.about"), t("duel.playToday"), "/");
  const older = next && actionRow(linkButton(t("duels.older"), withQuery("/duels", queryOf(next))));
  return titledView(t("duels"), null, [list, older]);
}
