/** The front page: today's deals, the streak, and the way back to yesterday. */

/** @import {Challenge, Game, Profile, Result, Ruleset} from "../core/shapes.js" */
/** @import {Mine} from "../ui/challenge-list.js" */
import * as api from "../core/api.js";
import { addDays, formatDay } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { serverNow } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { redraw } from "../core/router.js";
import { cardFan } from "../table/cards.js";
import {
  challengeNote,
  challengeRow,
  gameRow,
  progressOn,
  standing,
} from "../ui/challenge-list.js";
import { linkButton } from "../ui/controls.js";
import { countdown, dealFacts, emptyNote, linkRow, pageHead, panel } from "../ui/pieces.js";
import { rulesetBlurb, rulesetName } from "../ui/words.js";

const WEEK = 7;
const FAN = 5;

/** @type {import("../core/router.js").Page} */
export async function todayPage({ signal }) {
  const player = me();
  // The league's day is within one of the UTC day, so all of this can be asked at once.
  const roughly = new Date(serverNow()).toISOString().slice(0, 10);
  const [challenges, rulesets, calendar, games, results, profile] = await Promise.all([
    api.challenges(),
    api.rulesets(),
    api.calendar(),
    api.gamesUnderWay(),
    api.myResults(addDays(roughly, -WEEK), addDays(roughly, WEEK)),
    player && api.profile(player.id),
  ]);
  const { today, first_day } = calendar;
  const yesterday = addDays(today, -1);
  const hadYesterday = first_day !== null && first_day <= yesterday;
  const mine = { games, results };
  const leftOver = games.filter(
    (game) => game.ranked && !challenges.some(({ id }) => id === game.challenge),
  );
  const clock =
    challenges[0] &&
    h(
      "p",
      "next-deal",
      h("span", "muted", t("today.next")),
      countdown(challenges[0].ends_at, signal, redraw),
    );

  const content = [
    pageHead(t("today.title"), formatDay(today, "full"), clock),
    leftOver.length > 0 && panel(t("today.leftOver"), h("ul", "rows", leftOver.map(gameRow))),
    challenges.length ? deals(challenges, rulesets, mine) : emptyNote(t("today.none")),
    h(
      "div",
      "pair",
      streakPanel(profile, results, today),
      hadYesterday ? yesterdayPanel(yesterday, results) : aboutPanel(),
    ),
    hadYesterday && !profile?.games && aboutPanel(),
  ];
  // Fetched while the visitor reads, so that the first tap finds it ready.
  setTimeout(() => import("./game.js").catch(() => {}));
  return { title: t("nav.today"), content, shape: "wide" };
}

/**
 * Each game up front, and its variants below.
 * @param {Challenge[]} challenges
 * @param {Ruleset[]} rulesets
 * @param {Mine} mine
 */
function deals(challenges, rulesets, mine) {
  const games = [...new Set(rulesets.map(({ game }) => game))];
  const headliners = games.map((game) => {
    const challenge = challenges.find(({ ruleset }) => ruleset === game);
    return challenge && headliner(challenge, game, mine);
  });
  const variants = games.map((game) => {
    const family = rulesets.filter((each) => each.game === game && each.id !== game);
    const running = challenges.filter(({ ruleset }) => family.some(({ id }) => id === ruleset));
    const rows = running.map((each) => challengeRow(each, mine, rulesetBlurb(each.ruleset)));
    return rows.length > 0 && variantList(game, rows);
  });
  return h("div", "pair", headliners, variants);
}

/**
 * Folded on a phone, where the streak would otherwise be a long way down.
 * @param {Game} game
 * @param {HTMLElement[]} rows
 */
function variantList(game, rows) {
  const summary = h("summary", "spread", h("h2", {}, t(`variants.${game}`)), icon("next"));
  const open = matchMedia("(width >= 740px)").matches;
  return h("details", { class: "panel variants", open }, summary, h("ul", "rows", rows));
}

/** @param {Challenge} challenge @param {Game} game @param {Mine} mine */
function headliner(challenge, game, mine) {
  const { result, href, action } = progressOn(challenge, mine);
  const aside = result
    ? linkButton(t("nav.board"), `/board/${challenge.id}`)
    : linkButton(t("tutorial.short"), `/tutorial/${game}`);
  return h(
    "section",
    { class: `headliner felt ${game}`, "aria-label": rulesetName(game) },
    cardFan(challenge.deck?.slice(0, FAN) ?? []),
    h("h2", {}, rulesetName(game)),
    h("p", "blurb", challengeNote(challenge) || rulesetBlurb(game)),
    h("div", "spread", dealFacts(challenge), result && standing(result)),
    h("div", "actions", linkButton(action, href, { kind: "gold" }), aside),
  );
}

/** @param {Profile | null} profile @param {Result[]} results @param {string} today */
function streakPanel(profile, results, today) {
  const days = Array.from({ length: WEEK }, (_, index) => {
    const day = addDays(today, index + 1 - WEEK);
    const played = results.some(({ date, status }) => date === day && status !== "void");
    const label = `${formatDay(day, "full")}: ${t(played ? "streak.played" : "streak.missed")}`;
    const mark = h(
      "span",
      { class: played ? "played" : "", role: "img", "aria-label": label },
      played && icon("check"),
    );
    return h("li", {}, mark, h("small", { "aria-hidden": true }, formatDay(day, "weekday")));
  });
  const n = profile?.current_streak ?? 0;
  const isSafe = results.some(({ date }) => date === today);
  return h(
    "section",
    "panel stack streak",
    h(
      "div",
      "spread",
      h("h2", {}, icon("streak"), n ? t("streak.days", { n }) : t("streak.none")),
      profile && h("a", { href: `/players/${profile.id}` }, t("profile.mine")),
    ),
    h("ol", "week", days),
    h("p", "muted", t(isSafe ? "streak.safe" : n ? "streak.keep" : "streak.begin")),
  );
}

/** @param {string} yesterday @param {Result[]} results */
function yesterdayPanel(yesterday, results) {
  const reviews = results
    .filter(({ date }) => date === yesterday)
    .reverse() // in the order of play
    .map((result) =>
      linkRow(
        `/result/${result.id}`,
        rulesetName(result.ruleset),
        t("yesterday.review"),
        standing(result),
      ),
    );
  const day = linkRow(
    `/day/${yesterday}`,
    t("yesterday.all"),
    t("yesterday.allDetail"),
    icon("next"),
  );
  return panel(t("yesterday"), h("ul", "rows", reviews, day));
}

const aboutPanel = () =>
  panel(t("about"), h("p", "muted", t("about.short")), h("a", { href: "/rules" }, t("rules")));
