/** The front page. It is drawn at once from what the player last saw, and then brought up to date. */

import { installOffer, wayIntoApp } from "../app/installing.js";
import { msUntil } from "../core/clock.js";
import { addDays, formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { t } from "../core/i18n.js";
import { useRest } from "../core/resources.js";
import { welcomePanel } from "../league/look.js";
import { withGamesHere } from "../play/device.js";
import { families, mainDeals, variantLists } from "../today/deals.js";
import { matchPanel } from "../today/match.js";
import { peoplePanel } from "../today/people.js";
import { fetchToday, isCurrent, lastSeen } from "../today/snapshot.js";
import { streakPanel } from "../today/streak.js";
import { gameRow, standing } from "../ui/challenge-list.js";
import { countdown, linkRow, pageHead, panel } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

const EVENTS = 3;
const NEAR_MS = 3_600_000;
const PENDING_MS = 5000;

/** @type {Page} */
export async function todayPage(visit) {
  const { signal, keep, redrawAt, redrawEachMinute, redrawIn } = visit;
  const state = keep("state", () => ({ isFirstRun: true }));
  const seen = state.isFirstRun ? lastSeen() : null;
  state.isFirstRun = false;
  const { today, isOld } =
    seen && isCurrent(seen) ? { today: seen, isOld: false } : await latest(visit);

  const midnight = today.challenges.at(0)?.ends_at;
  redrawEachMinute();
  redrawAt(midnight, ...today.events.flatMap(({ opens_at, closes_at }) => [opens_at, closes_at]));
  if (today.results.some(({ status }) => status === "pending")) redrawIn(PENDING_MS);
  const shown = { ...today, games: withGamesHere(today.games) };
  const content = isOld ? oldView(shown) : await currentView(shown, midnight);

  setTimeout(() => {
    if (today === seen && !signal.aborted) visit.run();
    import("./game.js").catch(() => {}); // so that the first tap finds it ready
  });
  return { title: t("nav.today"), content, shape: "wide" };
}

/** @param {Visit} visit */
async function latest({ redrawIn }) {
  try {
    return { today: await fetchToday(), isOld: false };
  } catch (error) {
    const today = lastSeen();
    if (!(today && error instanceof ApiError && error.isTransient)) throw error;
    redrawIn(Math.max(PENDING_MS, error.retryAfter * 1000));
    return { today, isOld: !isCurrent(today) };
  }
}

/** @param {Api.Today} today @param {string | undefined} midnight */
async function currentView(today, midnight) {
  const { date, has_played, had_yesterday } = today;
  const clock =
    midnight && h("p", "next-deal", h("span", "muted", t("today.next")), countdown(midnight));
  return h(
    "div",
    "parts today",
    pageHead(t("today.title"), formatDay(date, "full"), clock),
    wayIntoApp(),
    !has_played && welcomePanel(),
    h("div", "pair", matchPanel(today), streakPanel(today)),
    today.cups.length > 0 && (await (await import("../cups/my-match.js")).cupMatchesPanel(today)),
    await pressing(today),
    mainDeals(today),
    peoplePanel(today),
    await duels(today),
    installOffer(today),
    variantLists(today),
    h("div", "pair", puzzlesLink(today), had_yesterday && yesterdayPanel(today)),
    has_played ? welcomePanel() : aboutPanel(),
  );
}

/**
 * With no connection, on a day that has ended by this device's clock, which may be wrong.
 * @param {Api.Today} today
 */
const oldView = (today) =>
  h(
    "div",
    "parts today",
    pageHead(formatDay(today.date, "full")),
    h("p", "callout", t("today.old")),
    rowsPanel(gameRows(today)),
    mainDeals(today),
    variantLists(today),
  );

/**
 * Games under way, and events that are open or may be within the hour.
 * @param {Api.Today} today
 */
async function pressing(today) {
  const near = today.events.filter(
    ({ opens_at, closes_at }) =>
      !opens_at || (msUntil(opens_at) < NEAR_MS && msUntil(closes_at ?? opens_at) > 0),
  );
  if (!near.length) return rowsPanel(gameRows(today));
  const [{ eventRow, mineFirst }] = await Promise.all([import("../events/lists.js"), useRest()]);
  return rowsPanel([...gameRows(today), ...mineFirst(near).slice(0, EVENTS).map(eventRow)]);
}

/** @param {Api.Today} today */
const duels = async (today) =>
  today.duels.length > 0 && (await import("../duels/lists.js")).duelsPanel(today.duels);

/**
 * Every ranked game or, with none, the latest that is begun. A main deal says "Continue" itself.
 * @param {Api.Today} today
 */
function gameRows(today) {
  const main = families(today).map(({ first }) => first.id);
  const games = today.games.filter(({ event }) => !event);
  const ranked = games.filter((game) => game.ranked);
  const begun = games.filter(({ moves, start_ply }) => moves.length > start_ply).slice(0, 1);
  const listed = ranked.filter(({ challenge }) => !main.includes(challenge ?? ""));
  return (ranked.length ? listed : begun).map(gameRow);
}

/** @param {HTMLElement[]} rows */
const rowsPanel = (rows) => rows.length > 0 && h("ul", "panel rows bare", rows);

/** @param {Api.Today} today */
const puzzlesLink = ({ rulesets }) =>
  rulesets.some(({ active, hidden_cards }) => active && !hidden_cards) &&
  rowsPanel([linkRow("/puzzles", t("today.puzzles"), t("today.puzzlesDetail"))]);

/** @param {Api.Today} today */
function yesterdayPanel({ date, results }) {
  const yesterday = addDays(date, -1);
  const reviews = results
    .filter((result) => result.date === yesterday)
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
  return rowsPanel([day, ...reviews]);
}

const aboutPanel = () =>
  panel(t("about"), h("p", "muted", t("about.short")), h("a", { href: "/rules" }, t("rules")));
