/** The pages that only a frame has: its front, and what stands in for an account's. */

import { dayTable } from "../boards/tables.js";
import * as api from "../core/api.js";
import { FRAME_OPTIONS, IS_VOUCHED, publicUrl } from "../core/base.js";
import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError, isRefusal } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { orKept, withGamesHere } from "../play/device.js";
import { mainDeals } from "../today/deals.js";
import { fetchToday, lastSeen } from "../today/snapshot.js";
import { actionRow, countdown, noticeView, pageHead, panel } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { tellHost } from "./host.js";
import { answerAboutGuest } from "./user.js";

const ROWS = 10;

/** One of today's deals, and its board. Looking at it starts no game. @type {Page} */
export async function frontPage({ follow, redrawAt, redrawEachMinute }) {
  redrawEachMinute();
  const today = await fetchToday().catch(orKept(lastSeen() ?? undefined));
  const wanted = FRAME_OPTIONS.get("ruleset");
  const challenge = today.challenges.find(({ ruleset }) => !wanted || ruleset === wanted);
  if (!challenge) throw new ApiError({ code: "no_deal_today", status: 404 });
  const { id, date, ends_at } = challenge;
  follow(`challenges/${id}`);
  redrawAt(ends_at);
  import("../pages/game.js").catch(() => {}); // so that the first tap finds it ready

  const board = await api.board(id, { limit: ROWS }).catch((error) => {
    if (isRefusal(error)) throw error;
    return null; // the deal can be played without it
  });
  const clock = h("p", "next-deal", h("span", "muted", t("today.next")), countdown(ends_at));
  const whole = linkButton(t("framed.board"), `/board/${id}`, { kind: "small" });
  const content = h(
    "div",
    "parts today",
    pageHead(t("framed.title"), formatDay(date, "full"), clock),
    mainDeals({ ...today, challenges: [challenge], games: withGamesHere(today.games) }),
    board && panel(t("leaderboard"), dayTable(board, challenge, undefined), actionRow(whole)),
  );
  return { title: t("nav.today"), content };
}

/** @type {Page} */
export async function accountElsewhere() {
  const back = linkButton(t("trouble.home"), "/");
  if (IS_VOUCHED && !me()) return notice(t("signIn"), t("framed.signIn"), back);
  const leave = button(t("framed.open"), openOwnTab, { kind: "primary" });
  return notice(t("account"), t("framed.account"), leave, back);
}

/** The league's own pages do not share this frame's storage, so a code takes the player there. */
async function openOwnTab() {
  const code = me() && (await api.createCode({ kind: "device" })).code.replace(/\W/g, "");
  open(publicUrl(code ? `/signin#${code}` : "/account"), "_blank", "noopener");
}

/** @type {Page} */
export async function guestQuestion() {
  const about = h("small", "muted", t("elsewhere.guestAbout"));
  return notice(
    t("signIn"),
    [t("elsewhere.guest", { name: me()?.name ?? "" }), h("br"), about],
    button(t("elsewhere.keep"), () => answerAboutGuest(true), { kind: "primary" }),
    button(t("elsewhere.afresh"), () => answerAboutGuest(false)),
  );
}

/** @param {ApiError} refusal Its cause is for whoever makes the site. @returns {Page} */
export const assertionRefused = (refusal) => async () => {
  const reload = button(t("framed.reload"), () => tellHost("reload"), { kind: "primary" });
  const cause = h("small", { class: "muted", lang: "en" }, refusal.message);
  return notice(t("trouble.title"), [t("framed.refused"), h("br"), cause], reload);
};

/** @param {string} title @param {Child} text @param {Element[]} actions */
function notice(title, text, ...actions) {
  return { ...noticeView(title, text, actionRow(actions)), stage: "notice" };
}
