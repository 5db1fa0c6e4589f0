/** Where a duel's link leads, one duel, and all of mine. */

/** @import {Page} from "../core/router.js" */
/** @import {DuelPreview} from "../core/shapes.js" */
import { queryOf } from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf, withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { currentAddress } from "../core/router.js";
import * as api from "../duels/api.js";
import { duelCard, goToTurn } from "../duels/card.js";
import { duelRow } from "../duels/lists.js";
import { dealOf } from "../duels/words.js";
import { signInOffer } from "../events/code-form.js";
import { codeInAddress } from "../ui/codes.js";
import { actionRow, pageHead, panel, playerName } from "../ui/components.js";
import { button, emptyOffer, linkButton } from "../ui/controls.js";
import { toCopy } from "../ui/sharing.js";
import { errorText, rulesetBlurb } from "../ui/words.js";

/**
 * The code is in the fragment, which browsers never send, so it reaches no log.
 * @type {Page}
 */
export async function duelLinkPage() {
  const code = codeInAddress();
  const [offer] = await Promise.all([api.preview(code).catch(whyNot), api.loadDuels()]);
  const title = t("duel");
  if (offer instanceof ApiError) {
    const why = offer.status === 409 ? errorText(offer) : t("duel.wrongLink");
    return { title, content: [pageHead(title), emptyOffer(why, t("duel.playToday"), "/")] };
  }
  if (offer.match) return { redirect: `/duels/${offer.match}` };
  if (offer.player.id === me()?.id) {
    const own = panel(t("duel.ownLink"), toCopy(t("duel.link"), publicUrl(currentAddress())));
    return { title, content: [pageHead(title, dealOf(offer)), own] };
  }
  return { title, content: [invitation(offer, code), signInOffer()] };
}

/** @param {ApiError} error */
function whyNot(error) {
  if (/^(not_found|invalid_request|duel_)/.test(codeOf(error) ?? "")) return error;
  throw error;
}

/** @param {DuelPreview} offer @param {string} code */
function invitation(offer, code) {
  const { player, score, ruleset, date, ranked } = offer;
  const play = async () => goToTurn(await api.join(code), { replace: true });
  return h(
    "section",
    "banner duel felt",
    h("p", {}, `${t("duel")} · ${dealOf(offer)}`),
    h("h1", {}, h("bdi", {}, playerName(player)), t("duel.offer", { score })),
    h("p", {}, rulesetBlurb(ruleset)),
    h("p", "muted small-print", t(ranked ? "duel.ranked" : date ? "duel.late" : "duel.practice")),
    actionRow(button(t("play"), play, { kind: "gold" }), linkButton(t("rules"), "/rules")),
  );
}

/** @type {Page} */
export async function duelPage(visit) {
  const [duel] = await Promise.all([api.duel(visit.params.match), api.loadDuels()]);
  const links = actionRow(
    duel.submission && linkButton(t("review"), `/result/${duel.submission}?review=1`),
    linkButton(t("duels.all"), "/duels"),
  );
  return { title: t("duel"), content: [duelCard(duel, visit, "h1"), links] };
}

/** @type {Page} */
export async function duelsPage({ query: { before }, redrawEachMinute }) {
  const [{ results, next }] = await Promise.all([api.myDuels({ before }), api.loadDuels()]);
  redrawEachMinute();
  const list = results.length
    ? h("ul", "panel rows", results.map(duelRow))
    : emptyOffer(t("duels.about"), t("duel.playToday"), "/");
  const older = next && actionRow(linkButton(t("duels.older"), withQuery("/duels", queryOf(next))));
  return { title: t("duels"), content: [pageHead(t("duels")), list, older] };
}
