/** The front page: today's deals, the streak, and the way back to yesterday. */

/** @import {Challenge, Profile, Result, Ruleset} from "../core/shapes.js" */
/** @import {Mine} from "../ui/challenge-list.js" */
import * as api from "../core/api.js";
import { serverNow } from "../core/clock.js";
import { addDays, formatDay } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { eventRows, eventsPanel, isMine, isNear, soonestFirst } from "../events/lists.js";
import { welcomePanel } from "../league/look.js";
import { raceCard } from "../races/race-card.js";
import { cardFan } from "../table/cards.js";
import {
  challengeNote,
  challengeRow,
  gameRow,
  progressOn,
  standing,
} from "../ui/challenge-list.js";
import { linkButton } from "../ui/controls.js";
import { countdown, dealFacts, emptyNote, linkRow, pageHead, panel } from "../ui/components.js";
import { hasTutorial, rulesetBlurb, rulesetName } from "../ui/words.js";

const WEEK = 7;
const FAN = 5;
const EVENTS = 4;
const PENDING_MS = 5000;

/** @type {import("../core/router.js").Page} */
export async function todayPage({ keep, redrawAt, redrawEachMinute, redrawIn }) {
  redrawEachMinute();
  const player = me();
  // The league's day is within one of the UTC day, so all of this can be asked at once.
  const roughly = new Date(serverNow()).toISOString().slice(0, 10);
  const months = new Set([-WEEK, 1].map((days) => addDays(roughly, days).slice(0, 7)));
  const [challenges, rulesets, calendars, games, results, profile, events] = await Promise.all([
    api.challenges(),
    keep("rulesets", api.rulesets),
    Promise.all([...months].map(api.calendar)),
    api.gamesUnderWay(),
    api.myResults(addDays(roughly, -WEEK), addDays(roughly, WEEK)),
    player && api.profile(player.id),
    api.events({ current: "true" }),
  ]);
  const midnight = challenges.at(0)?.ends_at;
  redrawAt(midnight, ...events.results.flatMap(({ opens_at, closes_at }) => [opens_at, closes_at]));
  if (results.some(({ status }) => status === "pending")) redrawIn(PENDING_MS);

  const [{ today, first_day }] = calendars;
  const voidDays = calendars.flatMap(({ void_days }) => void_days);
  const yesterday = addDays(today, -1);
  const hadYesterday = first_day !== null && first_day <= yesterday;
  const mine = { games, results };
  const leftOver = games.filter(
    (game) => game.ranked && !game.event && !challenges.some(({ id }) => id === game.challenge),
  );
  const coming = soonestFirst(events.results);
  // Only the visitor's own, when they are near, go above the day's deals.
  const pressing = coming.filter((event) => isMine(event) && isNear(event));
  const later = coming.filter((event) => !pressing.includes(event));
  const clock =
    midnight && h("p", "next-deal", h("span", "muted", t("today.next")), countdown(midnight));
  const streak = streakPanel(profile, results, today, voidDays);
  const races = raceCard(challenges.map(({ ruleset }) => ruleset));

  const content = [
    pageHead(t("today.title"), formatDay(today, "full"), clock),
    !profile?.games && welcomePanel(),
    pressing.length > 0 && panel(t("events.mine"), eventRows(pressing.slice(0, EVENTS))),
    leftOver.length > 0 && panel(t("today.leftOver"), h("ul", "rows", leftOver.map(gameRow))),
    challenges.length ? deals(challenges, rulesets, mine) : emptyNote(t("today.none")),
    rulesets.some(({ active, hidden_cards }) => active && !hidden_cards) && puzzlesLink(),
    h("div", "pair", streak, hadYesterday ? yesterdayPanel(yesterday, results) : aboutPanel()),
    h("div", "pair", eventsPanel(later.slice(0, EVENTS)), races),
    hadYesterday && !profile?.games && aboutPanel(),
    Boolean(profile?.games) && welcomePanel(),
  ];
  // Fetched while the visitor reads, so that the first tap finds it ready.
  setTimeout(() => import("./game.js").catch(() => {}));
  return { title: t("nav.today"), content, shape: "wide" };
}

/**
 * Each game's first ruleset up front, in the organiser's order, and its others below.
 * @param {Challenge[]} challenges
 * @param {Ruleset[]} rulesets
 * @param {Mine} mine
 */
function deals(challenges, rulesets, mine) {
  const gameOf = new Map(rulesets.map(({ id, game }) => [id, game]));
  const families = [...new Set(challenges.flatMap(({ ruleset }) => gameOf.get(ruleset) ?? []))].map(
    (game) => {
      const [first, ...variants] = challenges.filter(({ ruleset }) => gameOf.get(ruleset) === game);
      return { game, first, variants };
    },
  );
  const headliners = families.map(({ game, first }) => headliner(first, game, mine));
  const lists = families
    .filter(({ variants }) => variants.length)
    .map(({ game, first, variants }) => {
      const key = first.ruleset === game ? "variants.more" : "variants.of";
      const rows = variants.map((each) => challengeRow(each, mine, rulesetBlurb(each.ruleset)));
      return variantList(t(key, { game: rulesetName(game) }), rows);
    });
  return [headliners, lists].map((row) => row.length > 0 && h("div", "deals", row));
}

/**
 * Folded on a phone, where the streak would otherwise be a long way down.
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function variantList(title, rows) {
  const summary = h("summary", "spread", h("h2", {}, title), icon("next"));
  const open = matchMedia("(width >= 740px)").matches;
  return h("details", { class: "panel variants", open }, summary, h("ul", "rows", rows));
}

/** @param {Challenge} challenge @param {string} game @param {Mine} mine */
function headliner(challenge, game, mine) {
  const { result, href, action } = progressOn(challenge, mine);
  const aside = result
    ? linkButton(t("nav.board"), `/board/${challenge.id}`)
    : hasTutorial(game) && linkButton(t("tutorial.short"), `/tutorial/${game}`);
  return h(
    "section",
    { class: `headliner felt ${game}`, "aria-label": rulesetName(challenge.ruleset) },
    cardFan(challenge.deck?.slice(0, FAN) ?? Array(FAN).fill(null)),
    h("h2", {}, rulesetName(challenge.ruleset)),
    h("p", "blurb", challengeNote(challenge) || rulesetBlurb(challenge.ruleset)),
    h("div", "spread", dealFacts(challenge), result && standing(result)),
    h("div", "actions", linkButton(action, href, { kind: "gold" }), aside),
  );
}

/**
 * @param {Profile | null} profile
 * @param {Result[]} results
 * @param {string} today
 * @param {string[]} voidDays One voided deal excuses the whole day.
 */
function streakPanel(profile, results, today, voidDays) {
  /** @param {string} day */
  const playedOn = (day) => results.some(({ date, status }) => date === day && status !== "void");
  const days = Array.from({ length: WEEK }, (_, index) => {
    const day = addDays(today, index + 1 - WEEK);
    const state = playedOn(day) ? "played" : voidDays.includes(day) ? "void" : "missed";
    const label = `${formatDay(day, "full")}: ${t(`streak.${state}`)}`;
    const sign = { played: icon("check"), void: icon("pause"), missed: null }[state];
    const mark = h("span", { class: state, role: "img", "aria-label": label }, sign);
    return h("li", {}, mark, h("small", { "aria-hidden": true }, formatDay(day, "weekday")));
  });
  const n = profile?.current_streak ?? 0;
  const ifUnplayed = voidDays.includes(today)
    ? "streak.excused"
    : n
      ? "streak.keep"
      : "streak.begin";
  return h(
    "section",
    "panel stack streak",
    h(
      "div",
      "spread",
      h("h2", {}, icon("streak"), n ? t("streak.days", { n }) : t("streak.none")),
      profile && h("a", { href: `/players/${profile.id}` }, t("profile.mine")),
    ),
    h("ol", "spread week", days),
    h("p", "muted", t(playedOn(today) ? "streak.safe" : ifUnplayed)),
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
        t(["void", "held"].includes(result.status) ? "seeResult" : "yesterday.review"),
        standing(result),
      ),
    );
  const day = linkRow(`/day/${yesterday}`, t("yesterday.all"), t("yesterday.allDetail"));
  return panel(t("yesterday"), h("ul", "rows", reviews, day));
}

function puzzlesLink() {
  const row = linkRow("/puzzles", t("today.puzzles"), t("today.puzzlesDetail"));
  return h("ul", "panel rows one-row", row);
}

const aboutPanel = () =>
  panel(t("about"), h("p", "muted", t("about.short")), h("a", { href: "/rules" }, t("rules")));
