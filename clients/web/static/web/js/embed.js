/** One board, alone, in another site's frame. It has no player, no storage and no controls. */

import { dayTable, periodName, ratingsTable, standingsTable } from "./boards/tables.js";
import * as api from "./core/api.js";
import { currentPath } from "./core/base.js";
import { formatDay } from "./core/dates.js";
import { h, update } from "./core/dom.js";
import { ApiError, withQuery } from "./core/http.js";
import { t, useLanguage } from "./core/i18n.js";
import { league } from "./core/league.js";
import { useRest } from "./core/resources.js";
import { useFeature } from "./core/resources.js";
import { Visit } from "./core/visit.js";
import { divisionTable, weekName } from "./divisions/table.js";
import { cup as fetchCup } from "./cups/api.js";
import { bracket, isCurrent, partsOf } from "./cups/bracket.js";
import { cupFacts } from "./cups/words.js";
import { eventTable } from "./events/board.js";
import { statusText } from "./events/words.js";
import { applyColours, logo } from "./league/look.js";
import { emptyNote, pageHead } from "./ui/components.js";
import { errorText, leagueName, parText, rulesetName } from "./ui/words.js";

const ROWS = 10;
const MOST_ROWS = 200;
const POLL_MS = 5000;

/** @typedef {{title: string, subtitle?: string, table: Child, address: string}} Shown */

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const [, , kind, id] = currentPath().split("/");
const visit = new Visit(draw, new AbortController().signal);
const { query } = visit;
const limit = Math.min(Math.max(Number.parseInt(query.rows ?? "") || ROWS, 1), MOST_ROWS);

/** @type {Record<string, {topic?: string, load: () => Promise<Shown>}>} */
const BOARDS = {
  board: { topic: `challenges/${id}`, load: async () => dayBoard(await api.challenge(id)) },
  // Every daily result changes the standings, whichever day it is by then.
  today: { topic: "standings", load: todaysBoard },
  standings: { topic: "standings", load: standings },
  teams: { topic: "standings", load: teams },
  cups: { topic: "standings", load: cupBracket },
  ratings: { load: ratings },
  divisions: { topic: "standings", load: division },
  events: { topic: `events/${id}`, load: eventBoard },
};

/** @param {Api.Challenge} challenge */
async function dayBoard(challenge) {
  const board = await api.board(challenge.id, { limit, board: query.board, wins: query.wins });
  return {
    title: rulesetName(challenge.ruleset),
    subtitle: `${formatDay(challenge.date, "full")} · ${parText(challenge)}`,
    table: dayTable(board, challenge, query.wins),
    address: `/board/${challenge.id}`,
  };
}

async function todaysBoard() {
  const challenge = (await api.challenges()).find(({ ruleset }) => ruleset === id);
  if (!challenge) throw new ApiError({ code: "no_deal_today", status: 404 });
  return dayBoard(challenge);
}

async function standings() {
  const which = { period: query.period, ruleset: query.ruleset, board: query.board };
  const board = await api.standings({ ...which, limit });
  return {
    title: periodName(board.period),
    subtitle: which.ruleset ? rulesetName(which.ruleset) : t("standings.overall"),
    table: standingsTable(board),
    address: withQuery("/standings", which),
  };
}

async function teams() {
  const { loadTeams, teamStandings, teamsTable } = await import("./boards/teams.js");
  const [board] = await Promise.all([teamStandings(query.period), loadTeams()]);
  return {
    title: t("teams"),
    subtitle: periodName(board.period),
    table: teamsTable(board.results.slice(0, limit)),
    address: withQuery("/teams", { period: query.period }),
  };
}

async function ratings() {
  const table = ratingsTable(await api.ratings({ game: id, limit }));
  return { title: t("ratings"), subtitle: rulesetName(id), table, address: `/ratings?game=${id}` };
}

async function division() {
  const which = { week: query.week };
  const [shown] = await Promise.all([api.get(`/divisions/${id}`, which), useFeature("divisions")]);
  return {
    title: t("division.number", { number: shown.number }),
    subtitle: weekName(shown),
    table: divisionTable(shown),
    address: withQuery(`/divisions/${id}`, which),
  };
}

async function cupBracket() {
  const [cup] = await Promise.all([fetchCup(id), useFeature("cups")]);
  const parts = partsOf(cup);
  const part = parts[Number(query.part) - 1] ?? parts.find((each) => isCurrent(cup, each));
  const table = h("div", "brackets", bracket(cup, part));
  return { title: cup.name, subtitle: cupFacts(cup), table, address: `/cups/${id}` };
}

async function eventBoard() {
  const [event, board] = await Promise.all([api.event(id), api.eventBoard(id, { limit })]);
  const table = eventTable(event, board);
  return { title: event.name, subtitle: statusText(event), table, address: `/events/${id}` };
}

/** @returns {Promise<void>} */
async function draw() {
  const { topic, load } = BOARDS[kind];
  if (topic) visit.follow(topic);
  else visit.redrawIn(POLL_MS);
  visit.redrawEachMinute(); // no topic announces a new day, week or season
  try {
    show(await load());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.isTransient) return visit.redrawIn(Math.max(POLL_MS, error.retryAfter * 1000));
    // A refusal takes the board away, as when its league becomes one for members.
    show({ title: t("leaderboard"), table: emptyNote(errorText(error)), address: "/" });
  }
}

/** @param {Shown} shown */
function show({ title, subtitle, table, address }) {
  const home = h("a", { href: address, class: "brand beside" }, logo(), h("bdi", {}, leagueName()));
  update(page, pageHead(h("bdi", {}, title), subtitle), table, home);
}

const root = document.documentElement;
root.dataset.theme = query.theme ?? "auto";
root.lang = await useLanguage(query.lang ?? league.language ?? "auto");
await useRest();
applyColours();
await visit.run();
